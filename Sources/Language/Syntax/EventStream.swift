import CYAML
import FlipbookCore

/// libyaml's parser, as Swift values. Offsets count code points.
final class EventStream {
  enum Kind: Equatable {
    case documentStart, streamEnd, collectionEnd
    case scalar(String, isPlain: Bool)
    case alias(String)
    case listStart(isFlow: Bool)
    case mappingStart(isFlow: Bool)
  }

  struct Event {
    var kind: Kind
    var range: Range<Int>
    var anchor: String?
    var tag: String?
  }

  struct Failure: Error {
    var problem: String
    var offset: Int
    /// Where the construct that was being read began.
    var contextOffset: Int
  }

  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
  private let input: UnsafeMutableBufferPointer<UInt8>
  private let length: Int

  init(_ source: String) {
    let text = SurrogateEscapes.hide(in: source)
    length = text.utf8.count
    input = .allocate(capacity: length + 1)
    _ = input.initialize(from: text.utf8)
    yaml_parser_initialize(parser)
    yaml_parser_set_input_string(parser, input.baseAddress, length)
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
    input.deallocate()
  }

  func next() throws(Failure) -> Event {
    var raw = yaml_event_t()
    guard yaml_parser_parse(parser, &raw) != 0 else { throw failure }
    defer { yaml_event_delete(&raw) }
    func event(_ kind: Kind, anchor: UnsafeMutablePointer<UInt8>? = nil, tag: UnsafeMutablePointer<UInt8>? = nil)
      -> Event
    {
      Event(
        kind: kind, range: raw.start_mark.index..<max(raw.start_mark.index, raw.end_mark.index),
        anchor: anchor.map { String(cString: $0) }, tag: tag.map { String(cString: $0) })
    }
    switch raw.type {
    case YAML_SCALAR_EVENT:
      let scalar = raw.data.scalar
      let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
      let restored = SurrogateEscapes.restore(in: text, decoding: scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE)
      return event(
        .scalar(restored, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE), anchor: scalar.anchor, tag: scalar.tag)
    case YAML_SEQUENCE_START_EVENT:
      let start = raw.data.sequence_start
      return event(.listStart(isFlow: start.style == YAML_FLOW_SEQUENCE_STYLE), anchor: start.anchor, tag: start.tag)
    case YAML_MAPPING_START_EVENT:
      let start = raw.data.mapping_start
      return event(.mappingStart(isFlow: start.style == YAML_FLOW_MAPPING_STYLE), anchor: start.anchor, tag: start.tag)
    case YAML_ALIAS_EVENT: return event(.alias(String(cString: raw.data.alias.anchor)))
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: return event(.collectionEnd)
    case YAML_DOCUMENT_START_EVENT: return event(.documentStart)
    case YAML_STREAM_START_EVENT, YAML_DOCUMENT_END_EVENT: return try next()
    default: return event(.streamEnd)
    }
  }

  private var failure: Failure {
    let state = parser.pointee
    var offset = state.problem_mark.index
    if state.error == YAML_READER_ERROR {
      // These have no mark, only a byte offset.
      offset = input.prefix(min(state.problem_offset, length)).count { $0 & 0xC0 != 0x80 }
    }
    return Failure(
      problem: state.problem.map { String(cString: $0) } ?? "out of memory", offset: offset,
      contextOffset: state.context == nil ? offset : state.context_mark.index)
  }
}
