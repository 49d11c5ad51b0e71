import FlipbookCore
import FlipbookExpression

extension Regions {
  /// Reads RFC 7946. Every row has all the properties that any feature has.
  convenience init(geoJSON document: Value, path: String) throws {
    var reader = FeatureReader(path: path)
    let kind = document.record?["type"]?.text
    guard let kind, kind != "Topology" else {
      throw reader.fault(
        kind == nil ? "has no `type`, as GeoJSON has" : "is TopoJSON",
        hint: "convert it, as with `ogr2ogr -f GeoJSON out.geojson FILE`")
    }
    guard let features = kind == "FeatureCollection" ? document.record?["features"]?.list : [document],
      !features.isEmpty
    else {
      throw reader.fault("has no features", hint: "a `FeatureCollection` lists them under `features`")
    }
    let properties = features.map { $0.record?["properties"]?.record }
    let names = (properties.flatMap { $0?.names ?? [] } + ["id"]).withoutRepeats
    let header = Header(names)
    let rows = zip(features, properties).map { feature, own in
      Record(
        names: names,
        values: names.map { name in
          own.flatMap { $0.names.contains(name) ? $0[name] : nil } ?? (name == "id" ? feature.record?["id"] : nil)
            ?? .string("")
        }, tag: header)
    }
    func texts(of row: Record, where test: (String) -> Bool) -> [String] {
      zip(names, row.values).filter { test($0.lowercased()) && $1.list == nil && $1.record == nil }.map(\.1.text)
    }
    let shapes = try zip(features, rows).enumerated().map { place, own in
      let name =
        texts(of: own.1) { $0 == "name" }.first ?? texts(of: own.1) { $0.contains("name") || $0 == "id" }.first ?? ""
      reader.feature = "feature \(place + 1)" + (name.isEmpty ? "" : " (`\(name.prefix(40))`)")
      return Region(
        name: name,
        rings: try reader.rings(of: own.0.record?["type"]?.text == "Feature" ? own.0.record?["geometry"] : own.0))
    }
    let ranks: [(String) -> Bool] = [
      { name in ["name", "iso", "code"].contains(where: name.contains) }, { $0 == "id" },
    ]
    let words = rows.map { texts(of: $0) { _ in true }.filter { Double($0) == nil } }
    self.init(
      rows: rows.map(Value.record), shapes: shapes,
      keys: ranks.map { rank in rows.map { texts(of: $0, where: rank) } } + [words])
  }

  private struct FeatureReader {
    let path: String
    var feature: String?

    func fault(_ what: String, hint: String) -> Diagnostic {
      Diagnostic(rule: "unreadable-data", (feature.map { "\($0) of " } ?? "") + "\(path) \(what)", hint: hint)
    }

    /// A feature may have no geometry.
    func rings(of geometry: Value?) throws -> [Ring] {
      guard let geometry = geometry?.record else { return [] }
      let kind = geometry["type"]?.text ?? ""
      if kind == "GeometryCollection" { return try (geometry["geometries"]?.list ?? []).flatMap(rings) }
      guard
        let depth = [
          "Point": 0, "MultiPoint": 1, "LineString": 1, "MultiLineString": 2, "Polygon": 2, "MultiPolygon": 3,
        ][kind]
      else {
        throw fault(
          "has a geometry of the unknown type `\(kind.prefix(40))`", hint: "GeoJSON has points, lines and polygons")
      }
      var lists = [geometry["coordinates"] ?? .none]
      for _ in 0..<(kind.hasSuffix("Point") ? depth : depth - 1) {
        lists = try lists.flatMap { try items(of: $0, in: kind) }
      }
      return try lists.map {
        try (kind.hasSuffix("Point") ? [$0] : items(of: $0, in: kind)).map { try position($0, in: kind) }
      }
      .filter { !$0.isEmpty }.map { Ring($0, isClosed: kind.hasSuffix("Polygon")) }
    }

    private func items(of value: Value, in kind: String) throws(Diagnostic) -> [Value] {
      guard let items = value.list else {
        throw fault("has `coordinates` that are not nested as a \(kind)'s are", hint: "check its `type`")
      }
      return items
    }

    private func position(_ value: Value, in kind: String) throws(Diagnostic) -> Point {
      let numbers = try items(of: value, in: kind)
      guard numbers.count >= 2, let x = numbers[0].number, let y = numbers[1].number else {
        throw fault(
          "has `\(value.text.prefix(40))` where a position belongs", hint: "a position is `[longitude, latitude]`")
      }
      guard abs(x) <= 540, abs(y) <= 90.001 else {
        let place = numbers[0].cell.map { " at \($0.place)" } ?? ""
        throw fault(
          "has `\(value.text.prefix(40))`\(place), which is no longitude and latitude",
          hint: "if the file is projected, convert it with `ogr2ogr -t_srs EPSG:4326`")
      }
      return Point(x: x, y: y.clamped(to: -90...90))
    }
  }
}
