import CData
import FlipbookCore
import FlipbookPlatform

/// HTML's character references, such as `&eacute;` and `&#233;`.
package enum Entities {
  /// These need no library.
  private static let basic: [String: String] = ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "nbsp": "\u{A0}"]

  /// `name` is what stands between `&` and `;`. Returns `nil` if it means nothing.
  package static func text(of name: String) throws(Diagnostic) -> String? {
    if let text = basic[name] { return text }
    if name.hasPrefix("#") {
      let isHex = name.lowercased().hasPrefix("#x")
      let code = UInt32(name.dropFirst(isHex ? 2 : 1), radix: isHex ? 16 : 10)
      return code.flatMap { $0 > 0 ? Unicode.Scalar($0) : nil }.map(String.init)
    }
    guard (2...32).contains(name.count), name.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) }) else {
      return nil
    }
    // md4c has HTML's whole table, and shows it only by converting Markdown.
    let convert: MarkdownToHTML = try LoadedLibrary(.entities).function("md_html")
    var html: [UInt8] = []
    withUnsafeMutablePointer(to: &html) { html in
      _ = convert(
        "&\(name);", UInt32(name.count + 2),
        { text, count, html in
          html?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeRawBufferPointer(start: text, count: Int(count))
        },
        html, 0, 0)
    }
    let text = html.dropFirst("<p>".count).dropLast("</p>\n".count).text
    return text.hasPrefix("&") ? basic[String(text.dropFirst().dropLast())] : text
  }
}
