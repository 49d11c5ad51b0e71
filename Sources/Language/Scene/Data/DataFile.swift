import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookPlatform

/// A table, JSON or subtitles, as a value. Nothing in one is ever evaluated.
struct DataFile: Sendable {
  private enum Format {
    case table, json, jsonLines, subtitles

    /// The content decides where the name does not.
    init(of file: SourceFile) {
      let opening = file.text.prefix(4096).drop(while: \.isWhitespace)
      switch file.path.lowercased().split(separator: ".").last {
      case "csv", "tsv": self = .table
      case "json", "geojson": self = .json
      case "jsonl", "ndjson": self = .jsonLines
      case "srt", "vtt", "ass", "ssa": self = .subtitles
      case _ where opening.hasPrefix("[Script Info]"): self = .subtitles
      case _ where opening.first == "[" || opening.first == "{": self = .json
      case _ where opening.hasPrefix("WEBVTT") || opening.contains(" --> "): self = .subtitles
      default: self = .table
      }
    }
  }

  let file: SourceFile
  private(set) var value: Value = .none
  private(set) var type: ValueType = .any
  /// What a batch takes for its rows; `nil` for subtitles.
  private(set) var rows: (values: [Value], lines: [Int])?
  /// Of rows that cannot be used, though the others can, by their lines.
  private(set) var errors: [Int: Diagnostic] = [:]
  private(set) var warnings: [Diagnostic] = []

  init(at path: String, options: DataOptions) throws(Diagnostic) {
    try self.init(readFile(at: path, limit: Limit.dataBytes.most), path: path, options: options)
  }

  init(_ bytes: consuming [UInt8], path: String, options: DataOptions) throws(Diagnostic) {
    if bytes.starts(with: [0x50, 0x4B, 3, 4]) {
      let table = try Table(workbook: bytes, path: path, sheet: options.sheet)
      file = table.file
      try take(table, options)
      return
    }
    // whisper.cpp cuts characters in half between its tokens, and has them whole in its segments.
    if Self.isFromWhisperCpp(bytes) { bytes = Array(String(decoding: bytes, as: UTF8.self).utf8) }
    file = try SourceFile.decodeData(
      bytes, path: path, encoding: options.encoding, declaration: options.spelling(of: .encoding, "windows-1252"))
    _ = consume bytes
    switch Format(of: file) {
    case .table: try take(Table(file), options)
    case .json: try take(JSONDocument(file, hasLines: false, options: options), options)
    case .jsonLines: try take(JSONDocument(file, hasLines: true, options: options), options)
    case .subtitles:
      let subtitles: Subtitles = try Subtitles(file)
      let word: [String: ValueType] = ["text": .string, "start": .time, "end": .time]
      value = .list(subtitles.cues.map(\.value))
      type = .list(.record(word.merging(["words": .list(.record(word))]) { $1 }))
      warnings = subtitles.warnings
    }
  }

  private static func isFromWhisperCpp(_ bytes: [UInt8]) -> Bool {
    let head = String(decoding: bytes.prefix(4096), as: UTF8.self)
    return head.hasPrefix("{") && ["\"systeminfo\"", "\"t_dtw\""].contains { head.contains($0) }
  }

  private mutating func take(_ table: Table, _ options: DataOptions) throws(Diagnostic) {
    let source = TableRecords(table, options: options)
    var records = source.records
    var lines = (0..<table.rowCount).map(table.line)
    for row in records.indices { if let error = table.error(ofRow: row) { errors[lines[row]] = error } }
    if let index = try TotalsRow.indexToDrop(among: records, options: options, in: file, line: table.line) {
      records.removeSubrange(index...)
      lines.removeSubrange(index...)
    }
    let values = records.map(Value.record)
    value = .list(values)
    type = .list(source.type)
    rows = (values, lines)
  }

  private mutating func take(_ json: JSONDocument, _ options: DataOptions) throws(Diagnostic) {
    value = json.value
    rows = json.rows
    if let records = json.value.list?.compactMap(\.record), records.count == json.rows.values.count,
      let index = try TotalsRow.indexToDrop(among: records, options: options, in: file, line: { json.rows.lines[$0] })
    {
      rows = (Array(json.rows.values[..<index]), Array(json.rows.lines[..<index]))
      value = .list(rows?.values ?? [])
    }
    type = value.type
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
  /// An error within a data file, moved to the line of the scene that names the file.
  func blamed(on scene: SourceSpan) -> Diagnostic {
    var moved = self
    if let span { moved.message = "\(span.file.path):\(span.line): \(message)" }
    moved.span = scene
    return moved
  }
}
