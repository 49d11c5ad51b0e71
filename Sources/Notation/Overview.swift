// Reads the notations that scenes embed: source code, LaTeX, Markdown and graphs. Prism, KaTeX, md4c and Graphviz do the
// lexing, parsing and placing, and each is loaded for the first scene that needs it. A result depends on its input alone,
// so it is kept for the whole process. None of them is given a way to read a file, and each has a time limit.
