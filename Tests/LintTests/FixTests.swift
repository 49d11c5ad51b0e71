import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import FlipbookSyntax
import Foundation
import Testing

private let canvas = "canvas: {width: 40, height: 40}\n"
private let head = canvas + "params: {guest: {name: Ada}, title: Hi}\nbody:\n"

/// Items of a list of views, before and after.
private let repairs: [(String, String)] = [
  ("- color: #f80  # warm", "- color: \"#f80\"  # warm"),
  ("- linearGradient: [#fff, #000]", "- linearGradient: [\"#fff\", \"#000\"]"),
  ("- {color: rgb(1, 0, 0)}", "- {color: \"rgb(1, 0, 0)\"}"),
  ("- {text: Hi ${title}, id: 1}", "- {text: \"Hi ${title}\", id: 1}"),
  ("- text: {title}", "- text: \"${title}\""),
  ("- text: guest.name  # é😀", "- text: ${guest.name}  # é😀"),
  ("- {text: guest.name}", "- {text: \"${guest.name}\"}"),
  (
    "- VStack: [{Text: é😀, modifers: [{border-radius: 4px}]}]", "- vstack: [{text: é😀, modifiers: [{cornerRadius: 4}]}]"
  ),
  ("- hstack: {gap: 4, children: [{color: grey}]}", "- hstack: {spacing: 4, children: [{color: gray}]}"),
  ("- text: ${len([titel])}", "- text: ${count([title])}"),
  ("- text: a\n  padding: 4  # room", "- text: a\n  modifiers:\n    - padding: 4  # room"),
  ("- text: a\n  font:\n    size: 9\n  id: 1", "- text: a\n  modifiers:\n    - font:\n        size: 9\n  id: 1"),
  ("- {text: a, background-color: red}", "- {text: a, modifiers: [{background: red}]}"),
  ("- {text: a, font: caption, modifiers: [padding]}", "- {text: a, modifiers: [{font: caption}, padding]}"),
  ("- {text: a, modifiers: [], blur: 2}", "- {text: a, modifiers: [{blur: 2}]}"),
  ("- text: a\n  font: caption\n  modifiers: [padding]", "- text: a\n  modifiers: [{font: caption}, padding]"),
  (
    "- text: a\n  modifiers:\n  - padding\n  font:  # small\n    size: 9",
    "- text: a\n  modifiers:\n  - font:  # small\n      size: 9\n  - padding"
  ),
  (
    "- text: a\n  foregroundColor: #fff\n  padding: 4px",
    "- text: a\n  modifiers:\n    - padding: 4\n    - foregroundStyle: \"#fff\""
  ),
  ("- {\"text\": \"a\", \"line-limit\": 1}", "- {\"text\": \"a\", \"modifiers\": [{\"lineLimit\": 1}]}"),
]

/// Each has a finding, but more than one thing may have been meant.
private let doubts: [String] = [
  "- stack: [spacer]", "- color: lime", "- text: title", "- text: We are #1", "- {text: Hi ${title}, and welcome}",
  "- text: a\n  background: red\n  padding: 4", "- {text: a, blur: 2, modifiers: [padding]}",
  "- {text: a, font: body, modifiers: [{font: caption}]}", "- {text: a, modifiers: [{frame: {width: 1, widht: 2}}]}",
  "- {text: a, modifiers: [{offset: {x: left}}]}", "- text: guest.age", "- {text: a, font-size: 12}",
  "- {text: a, let: {titleX: 1}, modifiers: [{offset: {x: titleX, y: titleY}}]}", "- text: ${titles}",
  "- {text: a, let: {cardAGap: 1}, modifiers: [{offset: {x: cardAGap, y: cardBGap}}]}",
  "- {text: a, modifiers: [{scaleEffectX: 2}]}", "- {text: a, modifiers: [{offsetY: 10}]}",
]

private func fixed(_ bytes: [UInt8]) throws -> (bytes: [UInt8], notes: [Diagnostic]) {
  try onDeepStack { try Fixer().fix(bytes, path: "scene.yaml") }
}

private func fixed(_ text: String) throws -> String {
  String(decoding: try fixed(Array(text.utf8)).bytes, as: UTF8.self)
}

private func errors(in text: String) throws -> [String] {
  try onDeepStack { try Linter(rules: []).findings(in: SourceFile(path: "scene.yaml", text: text)) }.map(\.message)
}

struct FixTests {
  @Test func pixelsAreNotTakenForPointsOnAScaledCanvas() throws {
    let scene = "canvas: {width: 40, height: 40, scale: 3}\nbody: {text: a, modifiers: [{padding: 9px}, {blur: 2pt}]}\n"
    #expect(try fixed(scene) == scene.replacing("2pt", with: "2"))
  }

  @Test(arguments: repairs) func whatIsBeyondDoubtIsFixed(before: String, after: String) throws {
    #expect(try fixed(head + before + "\n") == head + after + "\n")
    #expect(try errors(in: head + after) == [])
  }

  @Test(arguments: doubts) func whatIsInDoubtIsLeft(view: String) throws {
    #expect(try errors(in: head + view) != [])
    #expect(try fixed(head + view) == head + view)
  }

  /// Scenes are made of lines whose fixed form is known, so every byte of the result is.
  @Test(arguments: 1...12) func allElseKeepsItsBytesAndASecondRunFindsNothing(seed: Int) throws {
    var random = SeededGenerator(seed: UInt64(seed))
    let untouched = ["# color: #fff", "", "-   text:   'VStack, #fff'   ", "- text: |\n    {a: #fff}", "- stack: []"]
    let pool = repairs + untouched.map { ($0, $0) }
    let parts = (0..<8).compactMap { _ in pool.randomElement(using: &random) }
    let encodings: [TextEncoding] = [.utf8] + TextEncoding.marked
    func stored(_ views: [String]) -> [UInt8] {
      // The head keeps its own line breaks, which makes them mixed.
      let text = views.joined(separator: "\n") + "\n- spacer" + (seed % 5 == 0 ? "" : "\n")
      return encodings[seed / 2 % 6].encode(head + text.replacing("\n", with: ["\n", "\r\n", "\r"][seed % 3])) ?? []
    }
    let once = try fixed(stored(parts.map(\.0)))
    #expect(once.bytes == stored(parts.map(\.1)), "\(parts.map(\.0))")
    let twice = try fixed(once.bytes)
    #expect(twice.bytes == once.bytes && twice.notes.isEmpty)
  }

  @Test(arguments: 1...40) func damagedScenesAreFixedOnceAndNeverBroken(seed: Int) throws {
    var random = SeededGenerator(seed: UInt64(seed))
    var letters = Array(
      (0..<3).compactMap { _ in repairs.randomElement(using: &random)?.0 }.joined(separator: "\n"))
    for _ in 0..<2 {
      let place = Int.random(in: letters.indices, using: &random)
      letters[place] = "#{}[],:\"$ \n-x".randomElement(using: &random) ?? "x"
    }
    let before = head + String(letters)
    let after = try fixed(before)
    func isYAML(_ text: String) -> Bool { YAMLReader.read(SourceFile(path: "scene.yaml", text: text)).root != nil }
    #expect(after.hasPrefix(head) && (isYAML(after) || !isYAML(before)), "\(before)")
    #expect(try fixed(after) == after, "\(before)")
  }

  @Test func aFileKeepsItsPermissionsAndLinkAndItsImportsAreLeft() throws {
    let scratch = try Scratch()
    let parts = "components: {card: {body: {Text: a}}}"
    try scratch.write("parts.yaml", parts)
    let path = try scratch.write("scene.yaml", canvas + "import: parts.yaml\nbody: [card, Spacer]", permissions: 0o640)
    try FileManager.default.createSymbolicLink(atPath: scratch.path("link.yaml"), withDestinationPath: path)
    let notes = try onDeepStack { try Fixer().fixFile(at: scratch.path("link.yaml")) }
    #expect(notes.map(\.message) == ["fixed: `Spacer` is now `spacer`"])
    #expect(try scratch.text("scene.yaml").hasSuffix("[card, spacer]"))
    #expect(try scratch.text("parts.yaml") == parts)
    let permissions = try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int
    #expect(permissions == 0o640)
    #expect(try scratch.names() == ["link.yaml", "parts.yaml", "scene.yaml"])
  }

  @Test func aLibraryMayNameWhatItsScenesDeclare() throws {
    let library = "components: {card: {params: {title: a}, body: {text: \"${titles} ${tint}\"}}}"
    #expect(try fixed(library) == library)
  }
}
