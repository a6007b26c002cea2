// What `lesson_reader/turns.py` and the hosts give the player.

/**
 * @typedef {object} Card `text`, `question`, `hint`, `explanation` and `notes` are safe HTML.
 * @property {"nothing" | "choice" | "number" | "opinion" | "witness" | "goal"} ask
 * @property {boolean} is_exercise
 * @property {string} text
 * @property {string} question
 * @property {string[]} choices
 * @property {string[]} classes
 * @property {[string, string, string][]} goal
 * @property {number[]} right The positions of the right choices.
 * @property {number | null} value
 * @property {number | null} tolerance
 * @property {string} answer
 * @property {string} hint
 * @property {string} explanation
 * @property {string} notes
 */

/**
 * @typedef {object} Turn A step in its place in the course.
 * @property {string} id Changes with the question, so that an old answer does not count for a new one.
 * @property {string} lesson The lesson's key.
 * @property {string} lessonTitle
 * @property {number} step From 1, the exercises included.
 * @property {number} steps
 * @property {string} place Such as "exercise 1".
 * @property {string} position Such as "Exercise 1 of 3".
 * @property {boolean} isLecture False for an optional step and for an exercise.
 * @property {boolean} endsPart Whether it is the last of its lesson's lecture, optional steps or exercises.
 * @property {string} title
 * @property {boolean} hasPicture
 * @property {boolean} hasReveal
 * @property {number} scale The highest certainty of an answer.
 * @property {Card | null} card Null for a step with a mistake.
 */

/**
 * @typedef {object} Content
 * @property {Turn} turn
 * @property {[string, string][]} lessons Each lesson's key and title.
 * @property {string[]} lectures The keys of the lessons that have steps for a lecture.
 * @property {number | null} guess Null before the reveal. After it, the choice from 1, or 1 for any other answer, or
 *   0 for none.
 * @property {boolean} [keepsAnswers] Whether a step stays answered when the student pages back.
 * @property {boolean} [meetsGoal] What Python says of the picture, for as long as the picture has told no facts.
 * @property {Exercise[]} exercises All those of the course.
 * @property {string[]} [ids] All turns of the course. Only a course file knows them.
 */

/** @typedef {{words: string, isRight: boolean | null, guess: number}} Answer */

/** @typedef {Pick<Turn, "lesson" | "lessonTitle" | "step" | "place"> & {question: string}} Exercise */

export {};
