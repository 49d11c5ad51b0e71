// Manual writes the reference, the pages of `flipbook docs` and the JSON Schema from the elements' declarations.
//
// It states nothing about an element that the declaration does not.
