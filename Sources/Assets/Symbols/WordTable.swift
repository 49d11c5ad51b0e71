/// Reads lines of `value: key key ...`. A long string compiles much faster than a dictionary literal does.
func wordTable(_ text: String) -> [String: String] {
  var table: [String: String] = [:]
  for line in text.utf8.split(separator: UInt8(ascii: "\n")) {
    let words = line.split(separator: UInt8(ascii: " "))
    let value = String(decoding: words[0].dropLast(), as: UTF8.self)
    for key in words.dropFirst() {
      let earlier = table.updateValue(value, forKey: String(decoding: key, as: UTF8.self))
      assert(earlier == nil, "a key of `\(value)` is listed twice")
    }
  }
  return table
}
