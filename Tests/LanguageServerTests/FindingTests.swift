import FlipbookAssets
import FlipbookCore
import Testing

@testable import FlipbookLanguageServer

private let canvas = "canvas: {width: 400, height: 300, duration: 1s, background: white}\n"

struct FindingTests {
  @Test(arguments: ["\n", "\r\n"])
  func placesAnErrorAndItsFixInUTF16Units(lineEnd: String) throws {
    let client = try Client()
    client.set((canvas + "body: {text: 😀, modifiers: [{opacty: 1}]}\n").replacing("\n", with: lineEnd))
    let finding = try #require(client.findings().first)
    #expect(finding["code"].string == "unknown-element")
    #expect(finding["range"].place == [1, 30, 36])
    let edit = try client.ask("codeAction", line: 1, character: 0)[0]["edit"]["changes"][client.uri][0]
    #expect(edit["newText"].string == "opacity")
    #expect(edit["range"].place == [1, 30, 36])
    #expect(try client.ask("codeAction", line: 0, character: 0).items.isEmpty)
  }

  @Test func findingsOfPicturesFollowAndMoveWithTheirLines() throws {
    let client = try Client()
    let body = "body: {text: Pale, modifiers: [{font: {size: 40}}, {foregroundStyle: \"#fafafa\"}]}\n"
    client.set(canvas + body)
    #expect(try client.findings().isEmpty)
    let slow = try #require(client.findings().first)
    #expect(slow["range"]["start"]["line"].int == 1)
    client.set(canvas + "\n\n" + body, version: 2)
    let kept = try #require(client.findings(version: 2).first)
    #expect(kept["code"].string == slow["code"].string)
    #expect(kept["range"]["start"]["line"].int == 3)
  }

  @Test(arguments: ["services:\n  web: {image: nginx}\n", "params: {brand: orange}\n"])
  func otherYAMLAndThemesHaveNoErrors(text: String) throws {
    let client = try Client()
    client.set(text)
    #expect(try client.findings().isEmpty)
  }

  @Test func outlivesBadMessages() throws {
    let client = try Client()
    client.send("{not json")
    #expect(try client.next { !$0["error"].isNull }["error"]["code"].int == -32700)
    client.send(#"{"id": "a", "method": "textDocument/rename"}"#)
    #expect(try client.next { $0["id"].string == "a" }["error"]["code"].int == -32601)
    client.set(canvas + "body: \0")
    #expect(try client.findings().first?["code"].string == "bad-encoding")
    client.set(canvas + "body: {text: a}")
    #expect(try client.ask("hover", line: 1_000_000, character: -4).isNull)
  }
}
