import CData
import FlipbookCore
import FlipbookPlatform

/// Reads JSON token by token, through YAJL. Unlike the parsers that build a tree, it keeps each number's spelling and
/// each value's place.
package final class JSONReader {
  package enum Token {
    case null
    case bool(Bool)
    case number(String)
    case string(String)
    case key(String)
    case objectStart, arrayStart
    /// Of an object or an array.
    case end
  }

  package struct SyntaxError: Error {
    package let reason: String
    package let offset: Int
  }

  package typealias Visitor = (Token, _ endOffset: Int) throws -> Void

  private let visit: Visitor
  private let getOffset: JSONGetOffset
  private var parser: yajl_handle?
  private var offset: Int = 0
  private var failure: (any Error)?

  private init(visit: @escaping Visitor, getOffset: JSONGetOffset) {
    self.visit = visit
    self.getOffset = getOffset
  }

  /// Hands `visit` every token of any number of values, in order. Throws a `SyntaxError`, or what `visit` throws.
  package static func read(_ bytes: [UInt8], visit: Visitor) throws {
    let library = try LoadedLibrary(.json)
    let create: JSONCreate = try library.function("yajl_alloc")
    let configure: UnsafeMutableRawPointer = try library.function("yajl_config")
    let parse: JSONParse = try library.function("yajl_parse")
    let finish: JSONFinish = try library.function("yajl_complete_parse")
    let getError: JSONGetError = try library.function("yajl_get_error")
    let freeError: JSONFreeError = try library.function("yajl_free_error")
    let destroy: JSONDestroy = try library.function("yajl_free")
    try withoutActuallyEscaping(visit) { visit in
      let reader = JSONReader(visit: visit, getOffset: try library.function("yajl_get_bytes_consumed"))
      try withUnsafePointer(to: callbacks) { callbacks in
        let parser = create(callbacks, nil, Unmanaged.passUnretained(reader).toOpaque())
        defer { destroy(parser) }
        reader.parser = parser
        for option in [yajl_allow_multiple_values, yajl_allow_comments] { JSONAllow(configure, parser, option) }
        let isParsed = parse(parser, bytes, bytes.count) == yajl_status_ok
        let offset = isParsed ? bytes.count : reader.getOffset(parser)
        if isParsed, finish(parser) == yajl_status_ok { return }
        if let failure = reader.failure { throw failure }
        let message = getError(parser, 0, nil, 0)
        defer { freeError(parser, message) }
        // Such as "parse error: premature EOF".
        let reason = message.map { String(cString: $0).drop { $0 != ":" }.dropFirst().trimmed } ?? ""
        throw SyntaxError(reason: reason, offset: offset)
      }
    }
  }

  private static var callbacks: yajl_callbacks {
    var callbacks = yajl_callbacks()
    callbacks.yajl_null = { deliver(.null, to: $0) }
    callbacks.yajl_boolean = { deliver(.bool($1 != 0), to: $0) }
    callbacks.yajl_number = { deliver(.number(text($1, count: $2)), to: $0) }
    callbacks.yajl_string = { deliver(.string(text($1, count: $2)), to: $0) }
    callbacks.yajl_map_key = { deliver(.key(text($1, count: $2)), to: $0) }
    callbacks.yajl_start_map = { deliver(.objectStart, to: $0) }
    callbacks.yajl_start_array = { deliver(.arrayStart, to: $0) }
    callbacks.yajl_end_map = { deliver(.end, to: $0) }
    callbacks.yajl_end_array = { deliver(.end, to: $0) }
    return callbacks
  }

  /// Returns whether to go on.
  fileprivate func take(_ token: Token) -> Bool {
    // YAJL counts from 0 again for a number that ends the text.
    offset = max(offset, getOffset(parser))
    do { try visit(token, offset) } catch { failure = error }
    return failure == nil
  }
}

private func deliver(_ token: JSONReader.Token, to reader: UnsafeMutableRawPointer?) -> Int32 {
  reader.map { Unmanaged<JSONReader>.fromOpaque($0).takeUnretainedValue().take(token) } == true ? 1 : 0
}

private func text(_ start: UnsafeRawPointer?, count: Int) -> String {
  String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
}
