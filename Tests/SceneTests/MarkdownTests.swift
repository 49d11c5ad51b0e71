import FlipbookCore
import FlipbookNotation
import Testing

struct MarkdownTests {
  /// Maths stands in angle brackets.
  private func paragraphs(_ text: String) throws -> [String] {
    try MarkdownReader.blocks(in: text).map { block in
      switch block.content {
      case .paragraph(let spans): spans.map { $0.marks.contains(.math) ? "⟨\($0.text)⟩" : $0.text }.joined()
      case .math(let latex): "⟪\(latex)⟫"
      default: "other"
      }
    }
  }

  private func stage(_ keys: String, size: Int = 16) throws -> Stage {
    try Stage("{markdown: {\(keys)}, modifiers: [{font: {size: \(size)}}, {tag: all}]}", width: 600, height: 600)
  }

  @Test(arguments: [
    ("$5 or $10", ["$5 or $10"]), ("$5-$10 and $x$, $y$", ["$5-$10 and ⟨x⟩, ⟨y⟩"]),
    ("${a}/${b} $HOME/$USER", ["${a}/${b} $HOME/$USER"]),
    (#"\$a$b$ `$c` $n$th"#, ["$a⟨b⟩ $c ⟨n⟩th"]), ("$a*b*c_1_$", ["⟨a*b*c_1_⟩"]),
    ("so $$x$$ then", ["so ", "⟪x⟫", "then"]),
    ("a &amp; b&mdash;c<br>d <!-- no -->List<T>", ["a & b—c\nd List<T>"]), ("---\ntitle: x\n---\na\nb", ["a b"]),
    ("<!--\nnote\n-->\n\na", ["a"]),
  ])
  func textIsReadAsItsAuthorMeant(text: String, expected: [String]) throws { #expect(try paragraphs(text) == expected) }

  @Test func listsAndQuotesNest() throws {
    let blocks = try MarkdownReader.blocks(in: "3. a\n   - [x] b\n4. c\n\n> - d\n>\n>   e")
    let expected: [[MarkdownBlock.Container]] = [
      [.item(.number(3), isOrdered: true)],
      [.item(nil, isOrdered: true), .item(.task(isDone: true), isOrdered: false)],
      [.item(.number(4), isOrdered: true)], [.quote, .item(.bullet, isOrdered: false)],
      [.quote, .item(nil, isOrdered: false)],
    ]
    #expect(blocks.map(\.containers) == expected)
  }

  @Test func emphasisIsOurOwnText() throws {
    let text =
      "{text: [{text: 'a '}, {text: b, font: {italic: true}}, {text: ' '}, {text: c, font: {weight: bold}}], modifiers: [{font: {size: 16}}]}"
    #expect(try stage("text: a *b* **c**").frame() == Stage(text, width: 600, height: 600).frame())
  }

  @Test func everythingScalesWithTheFont() throws {
    let text = ##"text: "# A\n- b\n\n> c\n\n```c\nint d;\n```\n$$e^2$$\n\n| f |\n|-|\n| 1 |""##
    let (small, large) = (try stage(text).rect("all"), try stage(text, size: 32).rect("all"))
    #expect(isClose([large.width / small.width, large.height / small.height], [2, 2], within: 0.04))
  }

  @Test func blocksAreRevealedInTheirPlaces() throws {
    let text = #"text: "H\n\nH\n\nH""#
    let frames = try [0, 1, 1.5, 3].map { try stage("\(text), reveal: \($0)").frame() }
    #expect(isClose(frames.map { $0.darkness.reduce(0, +) / frames[1].ink.area }, [0, 1, 1.5, 3], within: 0.03))
    #expect(try frames[1].bounds().minY == frames[3].bounds().minY && frames[3] == stage(text).frame())
  }

  @Test(arguments: [
    ("a\n\n$\\nope$", "notes.md:3: in the formula, there is no command `\\nope`"),
    ("\n![](/etc/passwd)", "notes.md:2:"),
  ])
  func aFaultNamesTheDocumentsLine(text: String, message: String) throws {
    let scratch = try Scratch()
    try scratch.write("notes.md", text)
    let error = try firstError(
      in: "canvas: {width: 200, height: 100}\nbody: {markdown: {file: notes.md}}", path: scratch.path("scene.yaml"))
    #expect(error.message.contains(message) && error.span?.line == 2, "\(error.message)")
  }

  @Test(arguments: 1...30) func anyMixOfMarksIsRead(seed: Int) throws {
    var random = SeededGenerator(seed: UInt64(seed))
    let marks = [
      "*", "**", "`", "```\n", "\n", "\n\n", "- ", "> ", "# ", "| ", "|-|\n", "$", "$$", "![", "[", "](a)", "<", ">",
      "~~", "1. ", "  ",
    ]
    let text = (0..<60).map { _ in random.pick(marks) + random.pick(["", "a "]) }.joined()
    let blocks = try MarkdownReader.blocks(in: "first\n\n" + text)
    #expect(blocks.allSatisfy { $0.sharedContainers <= $0.containers.count } && !blocks.isEmpty)
  }
}
