import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookSyntax
import Foundation
import Testing

/// Files as editors save them, and as people type them.
struct TypedFileTests {
  private static let files: [String: String] = [
    "scene.yaml": """
    canvas: {width: 60, height: 90}
    import: parts.yaml

    body:
      vstack:
        - card
        - text: >
            é and
            more
        - text: |
            one
            two

    """,
    "parts.yaml": """
    components:
      card:
        body:
          modifiers: [{colorEffect: tint.metal}]
          text: |
            ab

    """,
    "tint.metal": """
    #include <metal_stdlib>
    #define TINT \\
      half4(1, 0, 0, 1) // é
    [[stitchable]] half4 tint(float2 p, half4 color) { return TINT * color.a; }

    """,
  ]

  private static let savings: [String: @Sendable (_ text: String, _ isYAML: Bool) -> [UInt8]] = [
    "a byte order mark": { text, _ in [0xEF, 0xBB, 0xBF] + text.utf8 },
    "CRLF": { text, _ in Array(text.replacing("\n", with: "\r\n").utf8) },
    "CR": { text, _ in Array(text.replacing("\n", with: "\r").utf8) },
    "UTF-16 LE": { text, _ in
      ("\u{FEFF}" + text.replacing("\n", with: "\r\n")).utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    },
    "UTF-16 BE": { text, _ in ("\u{FEFF}" + text).utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] } },
    "a leading ---": { text, isYAML in Array(((isYAML ? "---\n" : "") + text).utf8) },
    "a directive and an end": { text, isYAML in Array((isYAML ? "%YAML 1.1\n---\n" + text + "...\n" : text).utf8) },
    "trailing spaces": { text, _ in Array(text.replacing("\n", with: "            \n").utf8) },
    "trailing tabs": { text, _ in Array(text.replacing("\n", with: "\t\n").utf8) },
    "no final newline": { text, _ in Array(text.dropLast().utf8) },
  ]

  private func pixels(saved: (String, Bool) -> [UInt8]) throws -> [UInt8] {
    let folder = try Scratch()
    for (name, text) in Self.files {
      try Data(saved(text, name.hasSuffix(".yaml"))).write(to: URL(fileURLWithPath: folder.path(name)))
    }
    return try onDeepStack {
      let (compiled, diagnostics) = try CompiledScene.load(folder.path("scene.yaml"))
      #expect(diagnostics.map(\.message) == [])
      return try #require(compiled).frame(at: .zero).pixels
    }
  }

  @Test(arguments: savings.keys.sorted()) func theWayAFileIsSavedChangesNoPixel(way: String) throws {
    let clean = try pixels { text, _ in Array(text.utf8) }
    #expect(Set(clean).count > 2)
    #expect(try pixels(saved: #require(Self.savings[way])) == clean)
  }

  private static let slips: [(source: String, line: Int, cause: String)] = [
    ("body:\n\ttext: hi", 2, "tab"),
    ("body:\n  vstack:\n  -\ttext: hi", 3, "tab"),
    ("body:\n  text: “Note: this”", 2, "straight quotes"),
    ("body: {text: “Hello, world”}", 1, "straight quotes"),
    ("body: {color: ‘red’}", 1, "straight quotes"),
    ("body: {“text”: hi}", 1, "straight quotes"),
    ("body:\n  image: “a.png”", 2, "straight quotes"),
    ("body:\n  text: \"hi”", 2, "straight quotes"),
    ("body:\n- text: \"hi”\n- text: \"ho\"", 2, "straight quotes"),
    ("params: {c: „red“}\nbody: {color: c}", 2, "straight quotes"),
    ("body:\n\u{A0}\u{A0}text: hi", 2, "non-breaking space"),
    ("body:\n  text:\u{A0}hi", 2, "non-breaking space"),
    ("body:\u{A0}{text: hi}", 1, "non-breaking space"),
    ("body:\n  vstack:\n  -\u{A0}text: hi", 3, "non-breaking space"),
    ("body: {text: a,\u{A0}modifiers: []}", 1, "non-breaking space"),
    ("body:\n  text\u{A0}: a", 2, "non-breaking space"),
    ("body: {text: a, modifiers: [{padding: 1\u{202F}000}]}", 1, "non-breaking space"),
    ("body:\n\u{3000}text: hi", 2, "typographic space"),
    ("body:\n  \u{200B}text: hi", 2, "invisible character"),
    ("body: {text: a, modifiers: [{opacity: 1 − 0.5}]}", 1, "typographic dash"),
    ("body:\n  text: a\n  modifiers:\n  - opacity: 0,5", 4, "written with a point"),
    ("body: {text: a, modifiers: [{opacity: 0,5}]}", 1, "decimal comma: `0.5`"),
    ("body: {text: a, modifiers: [opacity: 0,5]}", 1, "decimal comma: `0.5`"),
    ("body: {text: a, show: {at: 1,5s}}", 1, "decimal comma: `1.5`"),
    ("body: {text: a, modifiers: [{frame: {width: 1,200, height: 3}}]}", 1, "`1200` for thousands"),
    ("body: {text: a, modifiers: [{offset: [0,5, 3]}]}", 1, "decimal comma: `0.5`"),
    ("body:\n  color: rgb(1, 0,5, 0)", 2, "decimal comma: `0.5`"),
    ("params: {a: 0,5}\nbody: spacer", 1, "decimal comma: `0.5`"),
    ("params:\n  a: 0,5\nbody: {color: red, modifiers: [{opacity: a}]}", 3, "decimal comma: `0.5`"),
    ("body: spacer\n---\nbody: spacer", 2, "second YAML document"),
    ("body: spacer\n...\nbody: spacer", 3, "second YAML document"),
    ("body: {color: rgb(1, 0, 0)}", 1, "at its comma"),
    ("body: {text: Hello, world}", 1, "a comma ends a value"),
    ("body: {text: Note: this}", 1, "a colon and a space end"),
    ("body:\n  text: Note: this", 2, "quote a value that holds `: `"),
    ("body: {text: a, modifiers: [{opacity: time > 1 ? 1 : 0}]}", 1, "a if condition else b"),
    ("body: {text: a, modifiers: [{opacity:0.5}]}", 1, "`:` and a space"),
    ("body:\n  text: 'It's'", 2, "inside single quotes"), ("body:\n  text: \"C:\\Users\"", 2, "backslash"),
    ("params: {a: Hello, world}\nbody: {text: '${a}${world}'}", 1, "comma"),
    ("b\0o\0d\0y\0", 1, "UTF-16"),
  ]

  @Test(arguments: slips.indices) func aSlipGetsAMessageThatNamesItsCause(index: Int) throws {
    let (source, line, cause) = Self.slips[index]
    let first = try #require(try lint("canvas: {width: 99, height: 99}\n" + source).first { $0.severity == .error })
    let words = "\(first.message); \(first.hint ?? "")"
    #expect(words.contains(cause) && first.span?.line == line + 1, "\(source): \(first.span?.line ?? 0): \(words)")
  }

  @Test(arguments: [
    "body: {text: “Yes”}", "body:\n  text: Note\u{A0}:\u{A0}1,5\u{202F}%", "body:\n  text: -\u{A0}Oui",
    "body: {color: red, modifiers: [{offset: [1,2]}]}", "body: {color: red, modifiers: [{offset: {x: 1,y: 2}}]}",
  ])
  func theSameCharactersAreFineWhereTheyAreMeant(source: String) throws { #expect(try lint(source).isEmpty) }
}
