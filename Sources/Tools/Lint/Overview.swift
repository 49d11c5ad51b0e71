// Lint finds what is legal in a scene but likely wrong, and fixes what has one right answer.
//
// Each rule is one file, with its documentation and a wrong and a right example. A fix keeps every other byte.
