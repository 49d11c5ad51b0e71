import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// A place on the Earth for each row, by its coordinates or by a region's name.
struct Places: Digested, Sendable {
  private enum Place: Sendable {
    case gap
    case coordinates(Point)
    case region(String)
  }

  private let all: [Place]
  private let span: SourceSpan
  let isPerRow: Bool
  let digest: Digest

  var count: Int { all.count }

  init(_ rows: RowValues) throws {
    var digest = Digest()
    all = try (0..<rows.count).map { row in
      let value = try rows.value(row)
      digest = value.hashed(into: digest)
      guard value.list != nil || value.point != nil else { return value.text.isEmpty ? .gap : .region(value.text) }
      if value.list?.contains(where: { $0.cell?.isGap == true }) == true { return .gap }
      let point = try value.converted(to: .point, in: .light).point ?? .zero
      try Self.check(point, from: value.list?.first?.cell?.place)
      return .coordinates(point)
    }
    (span, isPerRow, self.digest) = (rows.span, rows.isPerRow, digest)
  }

  static func check(_ point: Point, from source: String? = nil) throws(Diagnostic) {
    guard abs(point.y) > 90 || !point.x.isFinite || point.y.isNaN else { return }
    throw Diagnostic(
      rule: "out-of-range", "\(point.y.plainText)\(source.map { " at \($0)" } ?? "") is no latitude",
      hint: "write the longitude first: `[longitude, latitude]`")
  }

  /// `nil` for a gap.
  func point(at row: Int, among regions: Regions) throws(Diagnostic) -> Point? {
    switch all[isPerRow ? row : 0] {
    case .gap: nil
    case .coordinates(let point): Point(x: point.x.wrappedDegrees, y: point.y)
    case .region(let name): regions.shapes[try regions.require(name, at: span)].center
    }
  }
}

extension Parameter<Places?> {
  init(places name: String, _ summary: String) {
    self.init(
      name, Form(.value(.point)) { $0.unwrapped() }, stage: .structure, summary,
      reading: .eachRow(RowReading(.words) { try Places($0) }))
  }
}
