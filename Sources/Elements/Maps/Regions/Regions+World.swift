import FlipbookCore
import FlipbookExpression

extension Regions {
  /// A line is `iso|iso2|numeric|name|continent|subregion|longitude|latitude|other;names|rings`.
  static let world: Regions = {
    let lines = worldData.description.utf8.split(separator: 10).map {
      $0.split(separator: 124, omittingEmptySubsequences: false)
    }
    let names = ["iso", "iso2", "isoNumber", "name", "continent", "subregion"]
    let all = lines.map { line in
      let texts = line.prefix(9).map { String(Substring($0)) }
      let center = Point(x: Double(texts[6]) ?? 0, y: Double(texts[7]) ?? 0)
      return (
        row: Value.record(Record(names: names, values: texts.prefix(6).map(Value.string))),
        shape: Region(
          name: texts[3], rings: line[9].split(separator: 32).map { Ring(decode($0), isClosed: true) }, center: center),
        keys: Array(texts.prefix(4)) + texts[8].split(separator: ";").map(String.init)
      )
    }
    return Regions(rows: all.map(\.row), shapes: all.map(\.shape), keys: [all.map(\.keys)], isWorld: true)
  }()

  /// Steps from point to point in hundredths of a degree, with the sign in the lowest bit. Each character is 48 plus five
  /// bits, the lowest first, plus 32 if more follow.
  private static func decode(_ text: Substring.UTF8View) -> [Point] {
    var (numbers, bits, shift) = ([Int](), 0, 0)
    for character in text {
      bits |= ((Int(character) - 48) & 31) << shift
      shift += 5
      guard character < 80 else { continue }
      numbers.append((numbers.count >= 2 ? numbers[numbers.count - 2] : 0) + ((bits >> 1) ^ -(bits & 1)))
      (bits, shift) = (0, 0)
    }
    return stride(from: 0, to: numbers.count, by: 2).map {
      Point(x: Double(numbers[$0]) / 100, y: Double(numbers[$0 + 1]) / 100)
    }
  }
}
