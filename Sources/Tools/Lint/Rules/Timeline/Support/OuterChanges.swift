import FlipbookCore
import FlipbookScene
import FlipbookSyntax

/// The entries of slides' timelines that set state which something outside the slide may read.
struct OuterChanges: Analysis {
  /// Where their times are written.
  private var ranges: [(start: SourceSpan, end: SourceSpan)] = []

  init(of subject: LintContext) {
    var seen: Set<String> = []
    for scheduledItem in subject.scene?.schedule.scheduledItems ?? [] where scheduledItem.horizon != nil {
      let file = scheduledItem.span.file
      guard case .change = scheduledItem.kind, seen.insert(file.path).inserted, let root = YAMLReader.read(file).root
      else { continue }
      add(slidesOf: root, isWholeScene: file.path == subject.file.path && root["import"] == nil)
    }
  }

  func contains(_ scheduledItem: ScheduledItem) -> Bool {
    guard case .change = scheduledItem.kind else { return false }
    let path = scheduledItem.span.file.path
    let place = scheduledItem.span.place
    return ranges.contains {
      $0.start.file.path == path && $0.start.place <= place && place <= $0.end.place
    }
  }

  private mutating func add(slidesOf root: Node, isWholeScene: Bool) {
    let everywhere = Self.wordCounts(in: root)
    for slide in root.descendants where slide["view"] != nil {
      guard let timeline = slide["timeline"]?.items else { continue }
      let inside = Self.wordCounts(in: slide)
      func isOuter(_ name: String) -> Bool {
        // The next turn of a loop is another slide with the same text.
        slide["state"]?[name] == nil && (!isWholeScene || slide["in"] != nil || everywhere[name] != inside[name])
      }
      for entry in timeline.map({ $0["forEach"] ?? $0 }) {
        guard let time = entry["at"] ?? entry["after"],
          entry["set"]?.entries?.map(\.key).contains(where: isOuter) == true
        else { continue }
        ranges.append((time.span, time.end))
      }
    }
  }

  private static func wordCounts(in node: Node) -> [String: Int] {
    let words = node.descendants.compactMap(\.scalar).flatMap {
      $0.text.split { !$0.isLetter && !$0.isNumber && $0 != "_" }
    }
    return Dictionary(words.map { (String($0), 1) }, uniquingKeysWith: +)
  }
}
