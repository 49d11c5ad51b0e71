import Foundation

extension Scratch {
  /// Mono at 8 kHz in Sun's format, whatever the name: a header of six numbers, and a signed byte for each sample.
  func writeSound(_ name: String, samples: [UInt8]) throws {
    let header: [Int] = [0x2E73_6E64, 24, samples.count, 2, 8000, 1]
    let bytes = header.flatMap { word in [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: word >> $0) } }
    try Data(bytes + samples).write(to: URL(filePath: path(name)))
  }
}
