import CText

/// Reads XML piece by piece, through GLib's GMarkup, which follows no entity and opens no file.
package final class XMLReader {
  /// Names are without their namespace.
  package enum Event {
    case start(String, Attributes)
    case text(String)
    case end(String)
  }

  /// It is valid only while its event is being handled.
  package struct Attributes {
    fileprivate let names: UnsafeMutablePointer<UnsafePointer<CChar>?>?
    fileprivate let values: UnsafeMutablePointer<UnsafePointer<CChar>?>?

    package subscript(name: String) -> String? {
      var index = 0
      while let given = names?[index] {
        if localName(given) == name { return values?[index].map { String(cString: $0) } }
        index += 1
      }
      return nil
    }
  }

  private let callbacks: UnsafeMutablePointer<GMarkupParser> = .allocate(capacity: 1)
  private let visit: (Event) throws -> Void
  private var context: OpaquePointer?
  private var failure: (any Error)?

  package init(visit: @escaping (Event) throws -> Void) {
    self.visit = visit
    callbacks.initialize(to: GMarkupParser())
    callbacks.pointee.start_element = { _, name, names, values, reader, _ in
      deliver(.start(localName(name), Attributes(names: names, values: values)), to: reader)
    }
    callbacks.pointee.end_element = { _, name, reader, _ in deliver(.end(localName(name)), to: reader) }
    callbacks.pointee.text = { _, text, count, reader, _ in
      deliver(
        .text(String(decoding: UnsafeRawBufferPointer(start: text, count: Int(count)), as: UTF8.self)), to: reader)
    }
    context = g_markup_parse_context_new(
      callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, Unmanaged.passUnretained(self).toOpaque(), nil)
  }

  deinit {
    g_markup_parse_context_free(context)
    callbacks.deallocate()
  }

  /// Returns whether the text is well formed so far, after which alone it may be given more. Throws what `visit` does.
  package func read(_ bytes: ArraySlice<UInt8>) throws -> Bool {
    let isWellFormed = bytes.withUnsafeBytes {
      g_markup_parse_context_parse(context, $0.assumingMemoryBound(to: CChar.self).baseAddress, $0.count, nil) != 0
    }
    if let failure { throw failure }
    return isWellFormed
  }

  /// Returns whether the text was whole.
  package func finish() -> Bool { g_markup_parse_context_end_parse(context, nil) != 0 }

  fileprivate func take(_ event: Event) {
    guard failure == nil else { return }
    do { try visit(event) } catch { failure = error }
  }
}

private func deliver(_ event: XMLReader.Event, to reader: UnsafeMutableRawPointer?) {
  if let reader { Unmanaged<XMLReader>.fromOpaque(reader).takeUnretainedValue().take(event) }
}

private func localName(_ name: UnsafePointer<CChar>?) -> String {
  name.map { name in strrchr(name, 58).map { String(cString: $0 + 1) } ?? String(cString: name) } ?? ""
}
