import FlipbookCore
import Foundation

/// One reader of untrusted input, with what it takes to make inputs for it.
protocol FuzzTarget {
  /// Sound inputs to start from.
  func seeds() throws -> [String]
  /// What its language has besides the words of the seeds.
  var words: [String] { get }
  /// A new input from a grammar, if it has one.
  func invention(using random: inout SeededGenerator) -> String?
  /// Throws a `Diagnostic` to refuse the input. Any other error is an error of ours, as a trap is.
  func run(_ bytes: [UInt8]) throws
}

enum TargetName: String, CaseIterable {
  case scene, expression, metal, glsl, path, table, workbook, subtitles, svg, lottie

  /// `folder` is empty, and the target's own.
  func target(in folder: String) throws -> any FuzzTarget {
    switch self {
    case .scene: try SceneTarget(in: folder)
    case .expression: ExpressionTarget()
    case .metal: MetalTarget()
    case .glsl: GLSLTarget()
    case .path: PathTarget()
    case .table: TableTarget()
    case .workbook: WorkbookTarget()
    case .subtitles: SubtitleTarget()
    case .svg, .lottie: try DrawingTarget(isLottie: self == .lottie, in: folder)
    }
  }
}

extension FuzzTarget {
  func invention(using random: inout SeededGenerator) -> String? { nil }

  func accepts(_ bytes: [UInt8]) throws -> Bool {
    do { try run(bytes) } catch let refusal as Diagnostic {
      try require(refusal.rule != "internal-error" && refusal.hint != nil, "no help in `\(refusal.message)`")
      return false
    }
    return true
  }
}

struct BrokenPromise: Error, CustomStringConvertible {
  let description: String
}

func require(_ holds: Bool, _ otherwise: @autoclosure () -> String) throws {
  if !holds { throw BrokenPromise(description: otherwise()) }
}

let projectFolder: String = "/" + #filePath.split(separator: "/").dropLast(4).joined(separator: "/")

/// The texts of the files in one of the project's folders, by name.
func projectFiles(in folder: String, ending: String) throws -> [(name: String, text: String)] {
  let folder = projectFolder + "/" + folder
  return try FileManager.default.contentsOfDirectory(atPath: folder).sorted().filter { $0.hasSuffix(ending) }
    .map { ($0, try String(contentsOfFile: folder + "/" + $0, encoding: .utf8)) }
}

/// The manual's examples in one language.
func codeBlocks(_ language: String) throws -> [String] {
  try projectFiles(in: "Docs", ending: ".md").filter { $0.name != "reference.md" }.flatMap { page in
    page.text.components(separatedBy: "```").filter { $0.hasPrefix(language + "\n") }
      .map { String($0.dropFirst(language.count + 1)) }
  }
}

extension String {
  var bySpaces: [String] { split(whereSeparator: \.isWhitespace).map(String.init) }
}
