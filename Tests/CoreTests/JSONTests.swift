import FlipbookCore
import Foundation
import Testing

struct JSONTests {
  @Test func keepsOrderAndWritesNumbersPlainly() {
    let numbers = JSON.array([3, 0.1 + 0.2, -1e21, .nan, .infinity].map(JSON.number))
    let object = JSON.object([("z", numbers), ("a", .bool(true)), ("m", .null)])
    #expect(object.text == #"{"z": [3, 0.3, -1e+21, null, null], "a": true, "m": null}"#)
  }

  @Test func anotherParserReadsItsStrings() throws {
    let text = String(String.UnicodeScalarView((0...255).map { Unicode.Scalar(UInt8($0)) })) + "\u{2028}👍🏽"
    let json = JSON.object([(text, .string(text))]).text
    #expect(try JSONDecoder().decode([String: String].self, from: Data(json.utf8)) == [text: text])
  }
}
