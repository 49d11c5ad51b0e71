// Terminal parses arguments, and prints help, progress and diagnostics.
//
// One description of a command gives its parser, help, man page and completions.
