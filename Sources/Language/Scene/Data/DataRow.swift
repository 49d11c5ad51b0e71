import FlipbookCore
import FlipbookExpression
import FlipbookMedia
import FlipbookSyntax

/// One row of a batch, whose cells take the place of the params that they are named after.
package struct DataRow: Sendable {
  package let record: Record
  package let span: SourceSpan
  /// Why it cannot be used, though the other rows can.
  package let fault: Diagnostic?
  /// A record with every field that any row of the file has.
  fileprivate(set) var columns: Record = Record(names: [], values: [])

  /// The rows of a table, or the objects of a JSON list. There is at least one.
  package static func all(inFile path: String) throws(Diagnostic) -> [DataRow] {
    var rows: [DataRow]
    switch try DataFile(at: path) {
    case .table(let file):
      let table = try Table(file)
      rows = zip(table.rows, table.records(in: file)).map {
        DataRow(record: $1, span: SourceSpan(file: file, line: $0.line, column: 1), fault: $0.fault)
      }
    case .json(let file): rows = try all(in: JSONValues.root(of: file))
    case .subtitles(let file): throw file.fault("subtitles are no table", hint: "name a CSV or JSON file", line: 1)
    }
    let names = rows.flatMap(\.record.names).withoutRepeats
    let columns = Record(names: names, values: names.map { _ in .none }, tag: Header(names))
    for index in rows.indices { rows[index].columns = columns }
    guard rows.isEmpty else { return rows }
    throw Diagnostic(
      rule: "unreadable-data", "`\(path)` has no rows", hint: "the first row names the columns, and the data follows")
  }

  /// An object that holds nothing but one list of objects stands for that list, and any other is one row.
  private static func all(in root: Node) throws(Diagnostic) -> [DataRow] {
    let wrapped = root.children.count == 1 ? root.children[0].items : nil
    var (reader, rows) = (JSONValues(), [DataRow]())
    for node in root.items ?? (wrapped?.allSatisfy { $0.entries != nil } == true ? wrapped : nil) ?? [root] {
      let record = try reader.value(of: node).record
      let fault = node.span.file.fault(
        "a row is an object, but this is \(node.summary)", hint: #"write [{"name": "value"}, ...]"#,
        line: node.span.line)
      rows.append(
        DataRow(record: record ?? Record(names: [], values: []), span: node.span, fault: record == nil ? fault : nil))
    }
    return rows
  }
}

extension Scene {
  /// Known even where the scene is faulty; `nil` if it is not YAML.
  package static func paramNames(in file: SourceFile) -> [String]? {
    YAMLReader.read(file).root.map { $0["params"]?.entries?.map(\.key) ?? [] }
  }
}
