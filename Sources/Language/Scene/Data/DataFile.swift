import FlipbookCore
import FlipbookExpression
import FlipbookMedia

/// A table, JSON or subtitles. Nothing in one is ever evaluated.
enum DataFile {
  case table(SourceFile)
  case json(SourceFile)
  case subtitles(SourceFile)

  /// The content decides where the name does not.
  init(at path: String) throws(Diagnostic) {
    let file = try SourceFile.loadSaved(path)
    let opening = file.text.prefix(4096).drop(while: \.isWhitespace)
    switch path.lowercased().split(separator: ".").last {
    case "csv", "tsv": self = .table(file)
    case "json": self = .json(file)
    case "srt", "vtt": self = .subtitles(file)
    case _ where opening.first == "[" || opening.first == "{": self = .json(file)
    case _ where opening.hasPrefix("WEBVTT") || opening.contains(" --> "): self = .subtitles(file)
    default: self = .table(file)
    }
  }

  func content() throws(Diagnostic) -> (value: Value, type: ValueType) {
    switch self {
    case .table(let file):
      let table = try Table(file)
      if let fault = table.rows.lazy.compactMap(\.fault).first { throw fault }
      let records = table.records(in: file)
      let types = records.first?.values.map(\.type) ?? table.columns.map { _ in .any }
      return (.list(records.map(Value.record)), .list(.record(Dictionary(zip(table.columns, types)) { $1 })))
    case .json(let file):
      var reader = JSONValues()
      let value = try reader.value(of: JSONValues.root(of: file))
      return (value, value.type)
    case .subtitles(let file):
      let word: [String: ValueType] = ["text": .string, "start": .time, "end": .time]
      return (
        .list(try Subtitles(file).cues.map(\.value)),
        .list(.record(word.merging(["words": .list(.record(word))]) { $1 }))
      )
    }
  }
}

extension Subtitles.Cue {
  fileprivate var value: Value {
    let words = words.map {
      Value.record(
        Record(names: ["text", "start", "end"], values: [.string($0.text), .number($0.start), .number($0.end)]))
    }
    return .record(
      Record(
        names: ["start", "end", "text", "words"], values: [.number(start), .number(end), .string(text), .list(words)]))
  }
}

extension Diagnostic {
  /// A fault within a data file, moved to the line of the scene that names the file.
  func blamed(on scene: SourceSpan) -> Diagnostic {
    var moved = self
    if let span { moved.message = "\(span.file.path):\(span.line): \(message)" }
    moved.span = scene
    return moved
  }
}
