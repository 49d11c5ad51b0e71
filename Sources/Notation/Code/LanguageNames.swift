/// The names and extensions that Prism does not list for its languages.
enum LanguageNames {
  static let other: [String: String] = table([
    "ada": "adb ads",
    "bash": "zsh ksh console shell-script",
    "batch": "bat cmd",
    "c": "h",
    "clojure": "clj cljs edn",
    "cobol": "cob cbl",
    "cpp": "c++ cc cxx hpp hh hxx cu cuh metal",
    "crystal": "cr",
    "csharp": "c#",
    "diff": "patch",
    "elixir": "ex exs",
    "erlang": "erl hrl",
    "fortran": "f f90 f95 for",
    "fsharp": "f# fs fsx",
    "gdscript": "gd",
    "glsl": "frag vert comp",
    "go": "golang",
    "graphql": "gql",
    "haxe": "hx",
    "hcl": "tf tfvars terraform",
    "ini": "cfg conf",
    "javascript": "mjs cjs node",
    "json": "jsonc jsonl geojson ipynb",
    "julia": "jl",
    "latex": "sty cls",
    "makefile": "mk make",
    "markdown": "mdx",
    "markup": "htm xhtml vue svelte plist xsl xsd",
    "nasm": "asm s assembly",
    "objectivec": "m mm objective-c",
    "ocaml": "ml mli",
    "pascal": "pas delphi",
    "perl": "pl pm",
    "powershell": "ps1 psm1 pwsh",
    "protobuf": "proto",
    "python": "pyi pyw python3",
    "rest": "rst",
    "rust": "rs",
    "scala": "sc sbt",
    "scheme": "scm ss",
    "sql": "psql postgresql mysql sqlite",
    "typescript": "mts cts",
    "verilog": "sv",
    "vhdl": "vhd",
    "vim": "vimrc",
    "wasm": "wat",
  ])

  /// Files that are known by their whole name, or by what stands before its first dot.
  static let files: [String: String] = table([
    "bash": "bashrc zshrc profile env", "cmake": "cmakelists.txt", "docker": "dockerfile containerfile",
    "groovy": "jenkinsfile", "ignore": "gitignore dockerignore", "makefile": "makefile gnumakefile",
    "ruby": "gemfile rakefile podfile",
  ])

  private static func table(_ names: [String: String]) -> [String: String] {
    Dictionary(
      uniqueKeysWithValues: names.flatMap { language, all in all.split(separator: " ").map { (String($0), language) } })
  }
}
