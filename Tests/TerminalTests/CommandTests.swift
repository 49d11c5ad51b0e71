import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookTerminal

private enum Format: String, CaseIterable {
  case text, json
}

private let scene = Argument("SCENE", help: "The scene file")
private let output = Option("output", short: "o", value: "OUT", .text, required: true, help: "Where to write")
private let jobs = Option(
  "jobs", value: "N", .integer(in: 1...8), help: "Frames to work on at once, by default one a core")
private let settings = Option("set", value: "K=V", .assignment, repeatable: true, help: "Set a param")
private let format = Option<Format>("format", value: "NAME", .choice, help: "How to report")
private let stats = Flag("stats", help: "Show timings")

private let program = Program(
  "tool", version: "1.2", summary: "Makes films.",
  commands: [
    Command(
      "render", summary: "Render a scene", parameters: [scene, output, jobs, settings, format, stats],
      examples: [.init("a.yaml -o a.mp4", "Make a video")]
    ) { invocation in
      try invocation.allowOnlyOne(of: jobs, format)
      switch invocation[scene] {
      case "faulty": throw Diagnostic(rule: "broken", "it broke", hint: "mend it")
      case "slow": throw Interrupted()
      default: return .success
      }
    }
  ])

private func words(_ line: String) -> [String] { line.split(separator: " ").map(String.init) }

struct CommandTests {
  private func run(_ line: String) throws -> (status: FlipbookTerminal.ExitStatus, output: String, errors: String) {
    let scratch = try Scratch()
    let streams = try ["out", "err"].map { try OutputStream(appendingTo: scratch.path($0)) }
    let status = program.run(words(line), output: streams[0], errors: streams[1])
    for stream in streams { try stream.close() }
    return (status, try scratch.text("out"), try scratch.text("err"))
  }

  @Test(arguments: [
    "render --jobs 2 -o - --set a=1 --set b=x=y --stats -- -s",
    "render --stats --output=- --set=a=1 --jobs=2 --set b=x=y -- -s",
    "render -o- --set a=1 --stats --set b=x=y --jobs 2 -- -s",
  ])
  func everySpellingMeansTheSame(line: String) throws {
    guard case .run(_, let given) = try program.parse(words(line), helpOn: TextPage(width: 80)) else {
      Issue.record("no command was chosen")
      return
    }
    #expect(given[scene] == "-s" && given[output] == "-" && given[jobs] == 2 && given[stats] && given[format] == nil)
    #expect(given.all(settings).map { [$0.name, $0.value] } == [["a", "1"], ["b", "x=y"]])
  }

  @Test(arguments: [
    ("", "Usage: tool COMMAND"), ("rendr", "did you mean `render`?"), ("a.yaml", "a command comes first"),
    ("render -o x", "needs `SCENE`"), ("render a", "needs `-o OUT`"), ("render a b", "unexpected argument `b`"),
    ("render a --job 2", "did you mean `--jobs`?"), ("render a -output x", "did you mean `--output`?"),
    ("render a -o --stats", "`--output` needs a value"), ("render a -o", "`--output` needs a value"),
    ("render a -o x -o y", "given twice"), ("render a --stats=1", "takes no value"),
    ("render a --jobs -1", "expected a whole number from 1 to 8"), ("render a --format xml", "one of `text`, `json`"),
    ("render a -o x --jobs 1 --format json", "`--jobs` and `--format` cannot go together"),
  ])
  func wrongUsageSaysWhatToDo(line: String, message: String) throws {
    let result = try run(line)
    #expect(result.status == .usage && result.output.isEmpty)
    #expect(result.errors.contains(message))
  }

  @Test func whatIsThrownDecidesTheStatus() throws {
    #expect(try run("render faulty -o x") == (.error, "", "error: it broke [broken]\n  hint: mend it\n"))
    #expect(try run("render slow -o x").status.rawValue == 130)
    #expect(try run("render fine -o x") == (.success, "", ""))
    #expect(try run("--version") == (.success, "tool 1.2\n", ""))
  }

  @Test func helpComesFromTheDescription() throws {
    #expect(try run("render --bogus -h") == run("help render"))
    #expect(try run("--help").output.contains("  render  Render a scene\n"))
    #expect(
      program.commands[0].help(of: "tool", on: TextPage(width: 60)) == """
        Render a scene

        Usage: tool render SCENE -o OUT [OPTIONS]

        Arguments:
          SCENE  The scene file

        Options:
          -o, --output OUT   Where to write
              --jobs N       Frames to work on at once, by default
                             one a core
              --set K=V      Set a param (may be repeated)
              --format NAME  How to report
              --stats        Show timings
          -h, --help         Show this help

        Examples:
          tool render a.yaml -o a.mp4
              Make a video

        """)
  }

  @Test func timesRatesAndRangesAreExact() {
    #expect(["8.3", "8.3s", "8300ms", "83/10"].allSatisfy { OptionType.time.parse($0) == Fraction(83, over: 10) })
    #expect(["29.97", "30000/1001"].allSatisfy { OptionType.frameRate.parse($0) == Fraction(30000, over: 1001) })
    #expect(
      ["3..5", "4", "5..3", "3...5", "3..", "1..2..3"].map(OptionType.frameRange.parse) == [
        3...5, 4...4, nil, nil, nil, nil,
      ])
    #expect(
      ["", "s", "nan", "inf", "1e999", "0x10", "-1", "1/0", "1,5"].allSatisfy { OptionType.time.parse($0) == nil })
    #expect(["0", "2", "17"].map(OptionType.positiveNumber(atMost: 16).parse) == [nil, 2, nil])
  }
}
