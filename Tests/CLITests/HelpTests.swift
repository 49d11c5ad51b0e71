import Testing

struct HelpTests {
  private let workspace: Workspace

  init() throws { workspace = try Workspace(scene: "") }

  private func commands() throws -> [String] {
    let lines = try workspace.succeed("flipbook --help").text.split(separator: "\n")
    return lines.drop { $0 != "Commands:" }.prefix { $0 != "Options:" }.compactMap {
      $0.firstMatch(of: /^  (\w+)/).map { String($0.1) }
    }
  }

  @Test func everyCommandHasExamplesAndIsInTheManPage() throws {
    let page = try workspace.succeed("flipbook man | groff -man -ww -Tutf8 -P-cbou -rLL=300n")
    #expect(try page.errors == "" && commands().contains("render"))
    for command in try commands() {
      let help = try workspace.succeed("flipbook \(command) --help").text
      let examples = help.split(separator: "\n").drop { $0 != "Examples:" }.filter { $0.hasPrefix("  flipbook ") }
      #expect(!examples.isEmpty, "\(command)")
      for text in examples.map({ $0.dropFirst(2) }) + help.matches(of: /--[a-z-]+/).map(\.0) {
        #expect(page.text.contains(text), "\(text)")
      }
    }
  }

  /// The last word is the one to complete. `files` stands for leaving it to the shell.
  @Test(arguments: [
    ("cur", "curve"), ("render a.yaml --no-c", "--no-cache"), ("new a -t s", "social slides shader short"),
    ("new a --template = ti", "title"), ("docs blurF", "blurFade"), ("curve boun", "bouncy"), ("help sch", "schema"),
    ("render sc", "files"), ("render a.yaml -o ''", "files"), ("render a.yaml --jobs ''", ""),
  ])
  func bashCompletes(words: String, expected: String) throws {
    let outcome = try workspace.succeed(
      """
      source <(flipbook completions bash)
      compopt() { COMPREPLY=(files); }
      COMP_WORDS=(flipbook \(words)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      $(complete -p flipbook | cut -d ' ' -f 3)
      echo -n "${COMPREPLY[*]}"
      """)
    #expect(outcome.text == expected && outcome.errors == "")
  }

  @Test(arguments: ["--help", "docs blur", "rendr"]) func onlyATerminalGetsColourAndNotWithNoColor(words: String) throws
  {
    func isStyled(_ line: String) throws -> Bool {
      let outcome = try workspace.run("unset NO_COLOR; export TERM=xterm SHELL=/bin/sh; " + line)
      #expect(!(outcome.text + outcome.errors).isEmpty)
      return (outcome.text + outcome.errors).contains("\u{1B}[")
    }
    #expect(try isStyled("script -qc 'flipbook \(words)' /dev/null"))
    #expect(try !isStyled("NO_COLOR=1 script -qc 'flipbook \(words)' /dev/null") && !isStyled("flipbook " + words))
  }
}
