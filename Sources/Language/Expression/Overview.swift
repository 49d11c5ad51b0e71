// Expression parses and type-checks the expressions of a scene into terms, and evaluates those to values.
//
// A term has no side effects, knows whether it reads state, the clock or geometry, and pays for its work from a
// budget.
