"""Scripts that look for an answer on a projector."""

# At each frame, `drawn` gains the parts that hold an answer, and `seen` those of them that can be seen.
WATCH_FOR_ANSWER = """(() => {
    Object.assign(window, {drawn: new Set(), seen: new Set()});
    const isOpaque = (part) => !part || (getComputedStyle(part).opacity > 0 && isOpaque(part.parentElement));
    (function look() {
        for (const selector of ["[data-testid=verdict]", ".picture.basics:not(.covered):not(:empty)"]) {
            const part = document.querySelector(selector);
            if (part) drawn.add(selector);
            if (part && isOpaque(part) && getComputedStyle(part).visibility === "visible") seen.add(selector);
        }
        requestAnimationFrame(look);
    })();
})()"""

# bridge.js waits for a picture's modules before each update. Once an answer is drawn, that takes a second.
DRAW_SLOWLY = """(() => {
    const all = Promise.all.bind(Promise);
    Promise.all = async (promises) => {
        const values = await all(promises);
        if (values[0]?.mount && drawn.size === 2) await new Promise((wake) => setTimeout(wake, 1000));
        return values;
    };
})()"""
