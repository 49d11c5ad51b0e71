// Elements holds every built-in view, modifier, style, transition and component.
//
// Each is declared once, and checking, the reference and the schema read that declaration. No phase switches on a
// name.
