import FlipbookCore
import FlipbookElements
import FlipbookExpression
import FlipbookScene
import Testing

@testable import FlipbookManual

/// Whatever is stored must keep working. Mend the code, never a stored file.
@Suite struct CompatibilityTests {
  private let space: Workspace

  init() throws {
    space = try Workspace(scene: "")
    try space.succeed("cp -r \(Stored.folder.shellQuoted). .")
  }

  @Test(arguments: [
    "grammar", "views", "modifiers", "shapes", "styles", "transitions", "animations", "additions", "narration",
  ])
  func aStoredSceneRenders(name: String) throws {
    try space.succeed("FLIPBOOK_SHADERS=interpreter flipbook render scenes/\(name).yaml -o null --root .")
  }

  @Test func everyNameInAScenesVocabularyIsStillThere() throws {
    var (facts, section) = (Set<String>(), "")
    for line in try space.succeed("flipbook docs").text.split(separator: "\n") {
      if line.hasSuffix(":") { section = line.lowercased() }
      guard line.hasPrefix("  ") else { continue }
      facts.formUnion(line.split { $0 == " " || $0 == "," }.map { "\(section) \($0)" })
    }
    for entry in Registry.standard.entries {
      let name = "\(entry.declaration.kind) \(entry.declaration.name)"
      facts.formUnion(Self.facts(of: entry.ownParameters, in: name))
      if let first = entry.ownParameters.first { facts.insert("\(name) takes \(first.name) first") }
    }
    for (name, keys) in Grammar.mappings { facts.formUnion(Self.facts(of: keys, in: name)) }
    #expect(try Stored.lost(from: "vocabulary.txt", given: facts) == [])
  }

  private static func facts(of parameters: [ParameterDescriptor], in owner: String) -> [String] {
    func facts(of type: ParameterType, named name: String) -> [String] {
      switch type {
      case .value(.choice(let choices), _): choices.map { "\(name) = \($0)" }
      case .record(let fields): Self.facts(of: fields, in: name)
      case .list(let item): facts(of: item, named: name)
      case .either(let first, let second): facts(of: first, named: name) + facts(of: second, named: name)
      default: []
      }
    }
    return parameters.flatMap { parameter -> [String] in
      let name = "\(owner).\(parameter.name)"
      let fallback = parameter.defaultText.map { ["\(name) defaults to \($0)"] } ?? []
      return [name] + fallback + facts(of: parameter.type, named: name)
    }
  }

  @Test func everyCommandAndFlagIsStillThere() throws {
    let commands = try space.succeed("flipbook --help").text.split(separator: "Commands:\n")[1].split(
      separator: "\n\n")[0]
    var facts: Set<String> = []
    for command in commands.matches(of: /(?m)^  ([a-z]+)/).map(\.1) {
      let help = try space.succeed("flipbook \(command) --help").text
      for match in help.matches(of: /(?m)^  (?:(-\w), |    )(--[a-z-]+)( \S)?/) {
        facts.insert("\(command) \(match.2)" + (match.3 == nil ? "" : " VALUE"))
        if let letter = match.1 { facts.insert("\(command) \(match.2) is \(letter)") }
      }
    }
    #expect(try Stored.lost(from: "flags.txt", given: facts) == [])
  }

  @Test func storedCommandLinesStillRun() throws {
    for line in try Stored.text("commands.txt").split(separator: "\n") { try space.succeed("flipbook " + line) }
  }

  @Test(arguments: [
    ("inspect", "inspect layout.yaml --time 0.75", 0), ("lint", "lint faulty.yaml --format json", 1),
    ("sarif", "lint faulty.yaml --format sarif", 1), ("shaders", "shaders scenes --format json", 0),
    ("schema", "schema", 0),
  ])
  func aCommandsJSONHasOnlyGrown(name: String, command: String, status: Int) throws {
    let outcome = try space.run("flipbook " + command)
    #expect(Int(outcome.status) == status)
    #expect(try Stored.lost(from: "answers/\(name).json", given: outcome.text) == [])
  }

  /// The bodies of a preview's answers, with their types.
  private func answers(to targets: [String], of scene: String) throws -> [(type: String, body: [UInt8])] {
    try space.succeed(
      #"""
      mkfifo said; flipbook preview \#(scene) --port 0 --set gap=4 >said &
      read -r port secret <<<"$(head -n 1 said | sed -E 's|.*:([0-9]+)/(\w+)/.*|\1 \2|')"; number=0
      for target in \#(targets.shellLine); do
        exec 3<>"/dev/tcp/127.0.0.1/$port"; printf 'GET %s HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n' "/$secret$target" >&3
        cat <&3 >answer-$number; number=$((number + 1))
      done
      kill $!; wait; rm said
      """#)
    return try targets.indices.map { number in
      let bytes = try space.files.bytes("answer-\(number)")
      let gap = try #require(bytes.firstRange(of: "\r\n\r\n".utf8))
      let head = String(decoding: bytes[..<gap.lowerBound], as: UTF8.self)
      #expect(head.dropFirst(9).hasPrefix("200"), "\(targets[number])")
      return (
        head.firstMatch(of: /Content-Type: ([\w\/-]+)/).map { String($0.1) } ?? "", Array(bytes[gap.upperBound...])
      )
    }
  }

  @Test func thePreviewsRoutesStillAnswer() throws {
    let routes = ["status": "/status", "scene": "/scene?set.gap=2&reduceMotion=1", "boxes": "/boxes?frame=1"].sorted(
      by: <)
    let others = ["/", "/frame?frame=1&width=8&height=4", "/sound?frame=0&count=1"]
    let sound = try answers(to: others + routes.map(\.value), of: "layout.yaml")
    #expect(sound.prefix(3).map(\.type) == ["text/html", "image/png", "application/octet-stream"])
    // Half a second of stereo at 48 kHz, in 16 bits.
    #expect(sound[2].body.count == 96_000)
    try space.succeed("echo 'params: {gap: 0}' >>faulty.yaml")
    let faulty = try answers(to: ["/scene"], of: "faulty.yaml")
    for (name, answer) in zip(routes.map(\.key) + ["problems"], Array(sound.dropFirst(3)) + faulty) {
      let text = String(decoding: answer.body, as: UTF8.self)
      #expect(try Stored.lost(from: "answers/preview-\(name).json", given: text) == [], "\(name)")
    }
  }

  /// Another release renders everything again, so the manifests are also tried under this release's number.
  @Test(arguments: [("frames", "rm frames/frame_00001.png"), ("waiting", ":")], [false, true])
  func anUnfinishedFolderIsResumed(run: (folder: String, damage: String), isSameRelease: Bool) throws {
    let release = isSameRelease ? "$(flipbook --version | cut -d ' ' -f 2)" : "0.0.0"
    let outcome = try space.succeed(
      """
      set -e; \(run.damage); sed -i "s/^setting release .*/setting release \(release)/" \(run.folder)/.flipbook*/frames-*
      flipbook render scene.yaml -o \(run.folder) --resume
      """)
    #expect(outcome.errors.contains(isSameRelease ? "kept 1 of 2" : "another release"), "\(outcome.errors)")
    #expect(try space.pixels(of: run.folder + "/frame_%05d.png").map { $0[0] } == [255, 255, 255, 255, 0, 0, 0, 0])
    #expect(try space.files.names(in: run.folder).count { $0.hasPrefix(".flipbook-next") } == 0)
  }

  @Test func aFinishedFilesManifestIsRead() throws {
    let errors = try space.succeed("flipbook render scene.yaml -o still.png --resume").errors
    #expect(errors.contains("kept 1 of 1") || errors.contains("another release"), "\(errors)")
  }

  @Test(
    arguments: [
      (#"{"a": [{"b": 1, "c": 2}, {"b": 7}, {"b": 2}], "hint": "other", "d": 0}"#, []),
      (#"{"a": [{"b": 1}, {"B": 2}], "hint": "x"}"#, [".a[1].b"]),
      (#"{"a": [{"b": 1}], "hint": 3}"#, [".a[1]", ".hint"]),
      (#"{"a": [{"b": "1"}, {"b": 2}]}"#, [".a[0].b", ".hint"]),
    ] as [(String, [String])])
  func onlyGrowthPasses(answer: String, lost: [String]) throws {
    let old = try Stored.json(#"{"a": [{"b": 1}, {"b": 2}], "hint": "x"}"#)
    #expect(Stored.lost(from: old, given: try Stored.json(answer)) == lost)
  }
}
