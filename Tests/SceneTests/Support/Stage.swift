import FlipbookBothBackends
import FlipbookCore
import FlipbookDriver
import FlipbookJobs
import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

let testFolder: URL = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
let projectFolder: URL = testFolder.deletingLastPathComponent().deletingLastPathComponent()

/// A scene that loaded without an error.
struct Stage {
  let compiled: CompiledScene
  /// Those of the file alone.
  let warnings: [Diagnostic]

  init(source: String, path: String = "scene.yaml", options: SceneOptions = SceneOptions(), isCaching: Bool = true)
    throws
  {
    let loaded = try onDeepStack {
      try CompiledScene.load(SourceFile(path: path, text: source), options: options, isCaching: isCaching)
    }
    compiled = try #require(loaded.compiled, "\(loaded.diagnostics.map(\.message)) in\n\(source)")
    warnings = loaded.diagnostics
  }

  /// `rest` holds further top-level keys, a line each.
  init(_ body: String, width: Double = 200, height: Double = 100, canvas: String = "", _ rest: String = "") throws {
    try self.init(source: "canvas: {width: \(width), height: \(height), \(canvas)}\nbody: \(body)\n\(rest)")
  }

  func inspect(at time: Double = 0) throws -> Inspection {
    try onDeepStack { try compiled.inspect(at: Fraction(approximating: time)) }
  }

  func rect(_ tag: String, at time: Double = 0) throws -> Rect {
    try #require(inspect(at: time).tags[tag], "no `\(tag)` at \(time) s").frame
  }

  /// `nil` for a view that is not there.
  func opacity(_ tag: String, at time: Double) throws -> Double? { try inspect(at: time).tags[tag]?.opacity }

  func frame(at time: Double = 0) throws -> Frame {
    try onDeepStack { try compiled.agreedFrame(at: Fraction(approximating: time)) }
  }
}

extension CompiledScene {
  /// The processor's, if a GPU draws the same.
  func agreedFrame(at time: Fraction) throws -> Frame {
    try FrameRenderer(source: self, backend: BothBackends()).frame(at: time)
  }
}

/// A rigid, tagged view. `more` adds modifiers, and `keys` such things as `if`.
func box(_ tag: String, _ width: Int, _ height: Int, color: String = "black", more: String = "", keys: String = "")
  -> String
{
  let modifiers = "{frame: {width: \(width), height: \(height)}}, {tag: \(tag)}, \(more)"
  return "{color: '\(color)', modifiers: [\(modifiers)], \(keys)}"
}

/// The state `on`, which starts false and flips at each of the times.
func toggling(at times: Double..., with animation: String = "{linear: 1}") -> String {
  let entries = times.map { "{at: \($0), set: {on: not on}, animation: \(animation)}" }
  return "state: {on: false}\ntimeline: [\(entries.joined(separator: ", "))]"
}

func isClose(_ values: [Double], _ expected: [Double], within tolerance: Double = 1e-6) -> Bool {
  values.count == expected.count && zip(values, expected).allSatisfy { abs($0 - $1) <= tolerance }
}

extension Rect {
  var numbers: [Double] { [minX, minY, width, height] }
}

extension SeededGenerator {
  mutating func pick<Item>(_ items: [Item]) -> Item { items[Int.random(in: items.indices, using: &self)] }
  mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
}
