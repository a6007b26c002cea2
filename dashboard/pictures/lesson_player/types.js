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
 * @typedef {object} Heading What names a step in a student's download.
 * @property {string} lesson The lesson's key.
 * @property {string} lessonTitle
 * @property {number} step From 1, the exercises included.
 * @property {string} place Such as "exercise 1".
 * @property {string} question As plain text.
 */

/** @typedef {Heading & TurnParts} Turn A step in its place in the course. */

/**
 * @typedef {object} TurnParts
 * @property {string} id Changes with the question, so that an old answer does not count for a new one.
 * @property {number} steps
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
 * @typedef {object} Course
 * @property {{key: string, title: string, summary: string, steps: number, hasLecture: boolean}[]} lessons
 * @property {Heading[]} exercises
 * @property {string[]} [ids] Those of all turns. Only a course file knows them.
 */

/** @typedef {{words: string, isRight: boolean | null, guess: number}} Answer */

export {};
