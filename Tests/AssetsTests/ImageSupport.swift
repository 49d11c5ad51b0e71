import FlipbookAssets
import FlipbookCore
import Foundation
import Testing

func decoded(_ bytes: [UInt8]) throws -> Bitmap { try withFile(bytes, ImageLibrary().image) }

func refusal(of bytes: [UInt8]) throws -> String {
  let error = try #require(throws: Diagnostic.self) { try decoded(bytes) }
  #expect(error.rule == "unreadable-image" && error.hint != nil)
  return error.message
}

/// What ffmpeg writes for these bytes, with options before and after its input.
func ffmpeg(_ input: [UInt8], reading: String = "", writing: String) throws -> [UInt8] {
  try withFile(input) { source in
    try withFile([]) { target in
      let words = "ffmpeg -v error -nostdin -y \(reading) -i \(source) \(writing) \(target)".split(separator: " ")
      let process = try Process.run(URL(filePath: "/usr/bin/env"), arguments: words.map(String.init))
      process.waitUntilExit()
      try #require(process.terminationStatus == 0)
      return Array(try Data(contentsOf: URL(filePath: target)))
    }
  }
}

func rgba(_ width: Int, _ height: Int, _ pixel: (Int, Int) -> [Int]) -> [UInt8] {
  (0..<width * height).flatMap { pixel($0 % width, $0 / width).map { UInt8($0) } }
}

func premultiplied(_ pixels: [UInt8]) -> [UInt8] {
  pixels.indices.map { $0 % 4 == 3 ? pixels[$0] : UInt8((Int(pixels[$0]) * Int(pixels[$0 | 3]) + 127) / 255) }
}

/// The largest difference of a channel.
func distance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  a == b ? 0 : a.count != b.count ? .max : zip(a, b).reduce(0) { max($0, abs(Int($1.0) - Int($1.1))) }
}

func littleEndian(_ values: [Int], size: Int) -> [UInt8] { values.flatMap { bigEndian([$0], size: size).reversed() } }

func riff(_ name: String, _ body: [UInt8]) -> [UInt8] {
  Array(name.utf8) + littleEndian([body.count], size: 4) + body + (body.count % 2 == 1 ? [0] : [])
}

func exif(orientation: Int, isBigEndian: Bool = true) -> [UInt8] {
  let numbers = isBigEndian ? bigEndian : littleEndian
  let fields = [(42, 2), (8, 4), (1, 2), (0x112, 2), (3, 2), (1, 4), (orientation, 2), (0, 2), (0, 4)]
  return Array((isBigEndian ? "MM" : "II").utf8) + fields.flatMap { numbers([$0.0], $0.1) }
}

/// Writes JPEG files from the specification, each block of 8 × 8 in one flat colour, which it stores exactly.
struct JPEGWriter {
  var isProgressive: Bool = false
  var segments: [(marker: Int, bytes: [UInt8])] = []

  /// `blocks` holds the samples of each block, row by row.
  func file(_ blocks: [[Int]], columns: Int) -> [UInt8] {
    let components = Array(blocks[0].indices)
    let size = bigEndian([blocks.count / columns * 8, columns * 8], size: 2)
    let sampling = bigEndian([components.count] + components.flatMap { [$0 + 1, 0x11, 0] }, size: 1)
    // A difference's size is its own code of four bits, and a zero bit ends a block.
    let sizes = bigEndian([0, 0, 0, 0, 12] + Array(repeating: 0, count: 12) + Array(0..<12), size: 1)
    let ends = bigEndian([0x10, 1] + Array(repeating: 0, count: 16), size: 1)
    let steps: [UInt8] = [0] + Array(repeating: 8, count: 64)
    let tables = [(0xDB, steps), (isProgressive ? 0xC2 : 0xC0, [8] + size + sampling), (0xC4, sizes), (0xC4, ends)]
    var (bits, previous) = ([Int](), components.map { _ in 128 })
    for block in blocks {
      for (sample, before) in zip(block, previous) {
        let length = Int.bitWidth - abs(sample - before).leadingZeroBitCount
        let code = length << length | (sample - before - (sample < before ? 1 : 0)) & (1 << length - 1)
        bits += (0..<length + 4).reversed().map { code >> $0 & 1 } + (isProgressive ? [] : [0])
      }
      previous = block
    }
    var file: [UInt8] = [0xFF, 0xD8] + (segments + tables).flatMap { segment($0.0, $0.1) }
    file += scan(components, from: 0, to: isProgressive ? 0 : 63, bits)
    for component in components where isProgressive {
      file += scan([component], from: 1, to: 63, blocks.map { _ in 0 })
    }
    return file + [0xFF, 0xD9]
  }

  private func segment(_ marker: Int, _ bytes: [UInt8]) -> [UInt8] {
    bigEndian([0xFF00 + marker, bytes.count + 2], size: 2) + bytes
  }

  private func scan(_ components: [Int], from first: Int, to last: Int, _ bits: [Int]) -> [UInt8] {
    let header = [components.count] + components.flatMap { [$0 + 1, 0] } + [first, last, 0]
    let data = stride(from: 0, to: bits.count, by: 8).flatMap { start -> [UInt8] in
      let byte = (start..<start + 8).reduce(0) { $0 << 1 | ($1 < bits.count ? bits[$1] : 1) }
      return byte == 255 ? [255, 0] : [UInt8(byte)]
    }
    return segment(0xDA, bigEndian(header, size: 1)) + data
  }
}

/// Writes GIF files from the specification, uncompressed. The palette is black, red, green and blue.
struct GIFWriter {
  struct Frame {
    var x: Int = 0
    var indices: [Int]
    var delay: Int = 10
    var disposal: Int = 1
    var clearIndex: Int?
    var rows: Int = 1
    var isInterlaced: Bool = false
  }

  var width: Int
  var height: Int = 1
  var repeats: Int?

  func file(_ frames: [Frame]) -> [UInt8] {
    var bytes = Array("GIF89a".utf8) + littleEndian([width, height], size: 2)
    bytes += [0x81, 0, 0, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255]
    if let repeats {
      bytes += [0x21, 0xFF, 11] + Array("NETSCAPE2.0".utf8)
      bytes += bigEndian([3, 1, repeats, repeats >> 8, 0], size: 1)
    }
    for frame in frames {
      let flags = frame.disposal << 2 | (frame.clearIndex == nil ? 0 : 1)
      bytes += bigEndian(
        [0x21, 0xF9, 4, flags, frame.delay, frame.delay >> 8, frame.clearIndex ?? 0, 0, 0x2C], size: 1)
      bytes += littleEndian([frame.x, 0, frame.indices.count / frame.rows, frame.rows], size: 2)
      // With codes of eight bits, each after a clear code.
      bytes += [frame.isInterlaced ? 0x40 : 0, 7]
      bytes += bigEndian(frame.indices.flatMap { [2, 128, $0] } + [1, 129, 0], size: 1)
    }
    return bytes + [0x3B]
  }
}

/// An ICC profile, from the specification.
func iccProfile(space: String, connection: String = "XYZ ", _ tags: [(name: String, bytes: [UInt8])]) -> [UInt8] {
  var (table, data) = (bigEndian([tags.count], size: 4), [UInt8]())
  for (name, bytes) in tags {
    table += Array(name.utf8) + bigEndian([132 + 12 * tags.count + data.count, bytes.count], size: 4)
    data += bytes + Array(repeating: 0, count: -bytes.count & 3)
  }
  var header = bigEndian([128 + table.count + data.count, 0, 0x0210_0000], size: 4)
  header += Array(((space == "CMYK" ? "prtr" : "mntr") + space + connection).utf8)
  header += Array(repeating: 0, count: 12) + Array("acsp".utf8)
  return header + Array(repeating: 0, count: 88) + table + data
}

/// One row of RGB samples as a TIFF file, from the specification. `tags` hold bytes.
func tiff(_ samples: [UInt8], width: Int, orientation: Int = 1, tags: [Int: [UInt8]] = [:]) -> [UInt8] {
  let numbers = [256: width, 257: 1, 258: 8, 262: 2, 273: 8, 274: orientation, 277: 3, 279: samples.count]
  var (data, fields) = (
    samples, numbers.sorted { $0.key < $1.key }.map { littleEndian([$0, 3, 1, 0, $1, 0], size: 2) }
  )
  for (tag, bytes) in tags {
    fields.append(littleEndian([tag, 7], size: 2) + littleEndian([bytes.count, 8 + data.count], size: 4))
    data += bytes
  }
  let header = Array("II*\0".utf8) + littleEndian([8 + data.count], size: 4)
  return header + data + littleEndian([fields.count], size: 2) + fields.joined() + [0, 0, 0, 0]
}
