import FlipbookAssets
import FlipbookCore
import Foundation
import Testing

struct SVGTests {
  private func svg(_ body: String, _ attributes: String = "width='2' height='1'") -> String {
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \(attributes)>\(body)</svg>"
  }

  @Test(arguments: [
    ("width='1in' height='30pt'", 96.0, 40.0), ("viewBox='5 5 24 12'", 24, 12),
    ("width='48' viewBox='0 0 24 12'", 48, 24),
    ("width='100%' height='100%' viewBox='0 0 7 9'", 7, 9), ("height='1in' viewBox='0 0 2 1'", 192, 96), ("", 300, 150),
  ])
  func hasANaturalSize(attributes: String, width: Double, height: Double) throws {
    let size = try withFile(Array(svg("", attributes).utf8), { try ImageLibrary().picture(at: $0) }).size
    #expect(abs(size.width - width) < 1e-9 && abs(size.height - height) < 1e-9)
  }

  @Test func isFoundBehindAnyPreambleAndDrawnPremultiplied() throws {
    let text =
      "<?xml version='1.0'?>\r\n<!-- <html> \(String(repeating: "licence ", count: 300)) -->\n"
      + "<!DOCTYPE svg [<!ENTITY ink '#ff8000'>]>"
      + svg("<rect width='1' height='1' fill='&ink;'/><rect x='1' width='1' height='1' fill='blue' opacity='0.2'/>")
    let utf16 = littleEndian([0xFEFF] + text.utf16.map(Int.init), size: 2)
    for bytes in [Array(text.utf8), Array(("\u{FEFF}" + text).utf8), utf16] {
      #expect(try decoded(bytes).pixels == [255, 128, 0, 255, 0, 0, 51, 51])
    }
  }

  @Test func drawsTextAndEmbeddedImages() throws {
    let dot = Data(PNGWriter(width: 1, height: 1, colorType: 2, depth: 8).file([[0, 255, 0]])).base64EncodedString()
    let image = "<image width='40' height='40' xlink:href='data:image/png;base64,\(dot)'/>"
    let text = "<a href='other.html'><text y='50' font-family='Inter' font-size='90'>█ url(x)</text></a>"
    let size = "width='40' height='40'"
    let middle = (20 * 40 + 20) * 4
    #expect(try decoded(Array(svg(image, size).utf8)).pixels[middle...].starts(with: [0, 255, 0, 255]))
    #expect(try decoded(Array(svg(text, size).utf8)).pixels[middle...].starts(with: [0, 0, 0, 255]))
  }

  @Test(arguments: [
    ("<image xlink:href='photo.png'/>", "`photo.png`"), ("<use\nhref = \"icons.svg#a\"/>", "`icons.svg#a`"),
    ("<rect style='fill: url(&quot;paint.svg#a&quot;)'/>", "`paint.svg#a`"),
    ("<style><![CDATA[ a > b {} @import 'fonts.css'; ]]></style>", "`fonts.css`"),
    ("<style>@font-face {src: url(data:font/woff2;base64,AA==)}</style>", "`font/woff2`"),
    ("<foreignObject/>", "foreignObject"), ("<filter><feDropShadow/></filter>", "feDropShadow"),
    ("<g>", "cut short"),
  ])
  func whatWouldLeaveAHoleIsAnError(body: String, words: String) throws {
    #expect(try refusal(of: Array(svg(body).utf8)).contains(words))
  }

  @Test(arguments: ["", "opacity='0.2'"]) func textIsDrawnAtTheLargestSize(attribute: String) throws {
    let text = svg("<g \(attribute)><text x='0.8' y='0.7' font-family='Inter' font-size='0.8'>█</text></g>")
    guard case .vector(let drawing) = try withFile(Array(text.utf8), { try ImageLibrary().picture(at: $0) }) else {
      throw CancellationError()
    }
    let side = drawing.largestSide
    let window = Rect(x: side / 2, y: side / 4, width: 1, height: 1)
    let pixels = try drawing.bitmap(of: window, stretchedTo: Size(width: side, height: side / 2)).pixels
    #expect(pixels == [0, 0, 0, attribute.isEmpty ? 255 : 51])
  }

  @Test func referencesWithinTheFileAreFine() throws {
    let body =
      "<!-- <image href='old.png'/> --><linearGradient id='a'><stop stop-color='red'/></linearGradient>"
      + "<defs><rect id='b' width='2' height='1' style='fill: url( &quot;#a&quot; )'/></defs><use xlink:href='#b'/>"
    #expect(try decoded(Array(svg(body).utf8)).pixels == [255, 0, 0, 255, 255, 0, 0, 255])
  }

  @Test(arguments: ["width='0' height='5'", "width='1e30' height='5'"])
  func anImpossibleSizeIsAnError(attributes: String) throws {
    #expect(try refusal(of: Array(svg("", attributes).utf8)).contains("size"))
  }
}
