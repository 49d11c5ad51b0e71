import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookDriver
import FlipbookExpression
import FlipbookPlatform
import FlipbookScene

extension CompiledScene {
  /// A scrubber has no room for more.
  private static let mostMarks: Int = 2000

  /// What the page needs to draw its controls.
  var outline: JSON {
    let slides: [JSON] = scene.schedule.slides.prefix(Self.mostMarks).map {
      .object([("start", .number($0.lowerBound.value)), ("end", .number($0.upperBound.value))])
    }
    return .object([
      ("width", .number(Double(pixelWidth))), ("height", .number(Double(pixelHeight))),
      ("fps", .number(frameRate.value)), ("frames", .number(Double(frameCount))),
      ("sampleRate", scene.playsMedia ? .number(Double(Soundtrack.sampleRate)) : .null),
      ("events", .array(events)), ("slides", .array(slides)), ("params", .array(scene.params.map(\.json))),
      ("canvases", .array(scene.canvasNames.map(JSON.string))),
    ])
  }

  /// Events at one time are one mark, as are close ones if there are too many.
  private var events: [JSON] {
    let scheduledItems = scene.schedule.scheduledItems
      .filter { $0.time <= $0.horizon ?? $0.time && ($0.kind != .slide || !$0.animations.isEmpty) }
    let gap = scheduledItems.count > Self.mostMarks ? evaluator.duration.value / Double(Self.mostMarks) : 0
    var marks: [(start: Double, end: Double, span: SourceSpan)] = []
    for scheduledItem in scheduledItems.sorted(by: { $0.time < $1.time }) {
      let start = scheduledItem.time.value
      let end = start + (scheduledItem.animations.map { $0.duration() }.filter(\.isFinite).max() ?? 0)
      if let last = marks.last, start - last.start <= gap {
        marks[marks.count - 1].end = max(last.end, end)
      } else {
        marks.append((start, end, scheduledItem.span))
      }
    }
    return marks.map {
      .object([
        ("start", .number($0.start)), ("end", .number($0.end)),
        ("place", .string("\(fileName(of: $0.span.file.path)):\($0.span.line)")),
      ])
    }
  }
}

extension SceneParam {
  fileprivate var json: JSON {
    var options: [String] = []
    if case .choice(let names) = type { options = names }
    return .object([
      ("name", .string(name)), ("type", .string(typeName)), ("value", .string(value.string ?? value.literal)),
      ("range", range.map { .array([.number($0.lowerBound), .number($0.upperBound)]) } ?? .null),
      ("options", .array(options.map(JSON.string))), ("doc", doc.map(JSON.string) ?? .null),
      ("swatch", swatch.map { .string($0.text) } ?? .null),
    ])
  }

  /// A colour with no declared type is a string until it is read.
  private var swatch: Value? { type == .string || type == .color ? try? value.converted(to: .color, in: .light) : nil }

  private var typeName: String {
    switch type {
    case .number: "number"
    case .time: "time"
    case .angle: "angle"
    case .bool: "bool"
    case .color: "color"
    case .point: "point"
    case .choice: "choice"
    case .list, .record: "data"
    case .string, .date, .any: swatch == nil ? "string" : "color"
    }
  }
}

extension Value {
  /// As `--set` reads it. Within a list or a record, text needs quotes.
  fileprivate var literal: String {
    func inner(_ value: Value) -> String {
      value.string != nil || value.color != nil ? JSON.string(value.text).text : value.literal
    }
    func key(_ name: String) -> String { name.allSatisfy(\.isLetter) && !name.isEmpty ? name : inner(.string(name)) }
    switch self {
    case .list(let items):
      return "[" + items.map(inner).joined(separator: items.first?.record == nil ? ", " : ",\n ") + "]"
    case .record(let record):
      return "{" + zip(record.names, record.values).map { key($0) + ": " + inner($1) }.joined(separator: ", ") + "}"
    default: return text
    }
  }
}
