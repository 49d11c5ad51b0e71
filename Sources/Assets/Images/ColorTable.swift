import FlipbookCore

/// A `.cube` file, as Adobe and Resolve write it: a cube of colours, a curve for each channel, or a curve and then a cube.
package struct ColorTable: Sendable {
  package struct Part: Sendable {
    /// Along each side; 0 where the file has no such part.
    package var size: Int = 0
    package var low: SIMD3<Float> = .zero
    package var high: SIMD3<Float> = .one
    /// Red, green and blue in turn. In a cube, red changes fastest.
    package var values: [Float] = []
  }

  package private(set) var curve: Part = Part()
  package private(set) var cube: Part = Part()

  package init(_ text: String, path: String) throws(Diagnostic) {
    var (values, number) = ([Float](), 0)
    func fault(_ what: String) -> Diagnostic {
      Diagnostic(
        rule: "unreadable-data", "\(path):\(number): \(what)", hint: "export the table again as a `.cube` file")
    }
    for line in text.utf8.split(separator: 10, omittingEmptySubsequences: false) {
      number += 1
      let words = line.prefix { $0 != UInt8(ascii: "#") }.split { $0 <= 32 }.map { Substring($0) }
      guard let first = words.first, first != "TITLE" else { continue }
      let keyword = first.first?.isLetter == true && Float(first) == nil ? first.uppercased() : ""
      let numbers = words.dropFirst(keyword.isEmpty ? 0 : 1).map { Float($0) ?? .nan }
      let counts = [
        "": 3, "DOMAIN_MIN": 3, "DOMAIN_MAX": 3, "LUT_1D_SIZE": 1, "LUT_3D_SIZE": 1, "LUT_1D_INPUT_RANGE": 2,
        "LUT_3D_INPUT_RANGE": 2,
      ]
      guard numbers.count == counts[keyword], numbers.allSatisfy(\.isFinite) else {
        throw fault("`\(Substring(line).prefix(40))` is no line of a colour table")
      }
      switch keyword {
      case "": values += numbers
      case "DOMAIN_MIN": (curve.low, cube.low) = (SIMD3(numbers), SIMD3(numbers))
      case "DOMAIN_MAX": (curve.high, cube.high) = (SIMD3(numbers), SIMD3(numbers))
      case "LUT_1D_INPUT_RANGE": (curve.low, curve.high) = (SIMD3(repeating: numbers[0]), SIMD3(repeating: numbers[1]))
      case "LUT_3D_INPUT_RANGE": (cube.low, cube.high) = (SIMD3(repeating: numbers[0]), SIMD3(repeating: numbers[1]))
      default:
        guard (2...(keyword == "LUT_1D_SIZE" ? 65_536 : 256)).contains(numbers[0]) else {
          throw fault("its size is outside what the format allows")
        }
        if keyword == "LUT_1D_SIZE" { curve.size = Int(numbers[0]) } else { cube.size = Int(numbers[0]) }
      }
    }
    let expected = curve.size + cube.size * cube.size * cube.size
    guard expected > 0, values.count == 3 * expected else {
      throw fault(
        expected == 0
          ? "it states no `LUT_3D_SIZE`" : "it has \(values.count / 3) colours, and its size needs \(expected)")
    }
    guard all(curve.low .< curve.high), all(cube.low .< cube.high) else { throw fault("its domain is empty") }
    (curve.values, cube.values) = (Array(values[..<(3 * curve.size)]), Array(values[(3 * curve.size)...]))
  }
}
