import FlipbookAssets
import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookLanguageServer

private let head = """
  canvas: {width: 400, height: 300, duration: 1s}
  params: {title: Hi, rows: [{city: Oslo, rain: 3}]}
  state: {shown: true}
  components:
    badge: {doc: A pill., params: {label: New, tone: {options: [calm, loud], default: calm}}, body: {text: "${label}"}}

  """

struct CompletionTests {
  @Test(arguments: [
    ("bo¦", "body", "canvas"),
    ("body:\n  vst¦", "vstack", "opacity"),
    ("body:\n  vstack:\n    - text: a\n    - ba¦\n    - text: b", "badge", "opacity"),
    ("body:\n  text: a\n  mod¦", "modifiers", "vstack"),
    ("body:\n  text: a\n  modifiers:\n    - opa¦", "opacity", "vstack"),
    ("body:\n  text: a\n  modifiers: [padding, {¦", "opacity", "vstack"),
    ("body:\n  text: a\n  modifiers:\n    - font: {size: 3, ¦}", "weight", "size"),
    ("body:\n  text: a\n  modifiers:\n    - font: {weight: b¦", "bold", "design"),
    ("body:\n  text: a\n  modifiers:\n    - font:\n        si¦", "size", "vstack"),
    ("body:\n  text: a\n  modifiers:\n    - foregroundStyle: ¦", "orange", "vstack"),
    ("body:\n  text: a\n  modifiers:\n    - transition: [opacity, ¦]", "slide", "padding"),
    ("body: {badge: {label: a, ¦}}", "tone", "label"),
    ("body: {badge: {tone: ¦}}", "loud", "label"),
    ("body: {text: \"Hello ${ti¦", "title", "vstack"),
    ("body:\n  text: a\n  if: not sh¦", "shown", "label"),
    ("body:\n  text: a\n  modifiers:\n    - opacity: clamp(¦", "time", "vstack"),
    ("body: {forEach: {in: rows, as: row, view: {text: \"${row.¦}\"}}}", "rain", "title"),
    ("body: {text: \"${[r.¦ for r in rows]}\"}", "city", "title"),
    ("body:\n  text: a\n  modifiers:\n    - opacity: 1 if sh¦", "shown", "vstack"),
    ("body:\n  text: a\n  modifiers:\n    - foregroundStyle: red if sh¦", "shown", "label"),
    ("body: {text: a}\ntimeline:\n  - {at: 1s, set: {¦", "shown", "title"),
    ("body: {text: a}\ntimeline:\n  - at: 1s\n    ani¦", "animation", "at"),
    ("body:\n  zstack:\n    - arrow: {from: ¦, to: b}\n    - {text: a, modifiers: [{tag: pay}]}", "pay", "title"),
    ("body:\n  zstack:\n    - cursor: {at: ¦}\n    - {text: a, modifiers: [{tag: pay}]}", "pay", "title"),
    (
      "body:\n  zstack:\n    - {text: a, modifiers: [{tag: pay}]}\n    - text: b\n      modifiers:\n        - position: rect('¦",
      "pay", "title"
    ),
    ("body: {chart: {data: rows, marks: [{bar: {x: item.¦}}]}}", "city", "title"),
    ("body: {chart: {data: rows, marks: [{¦}]}}", "line", "vstack"),
    ("body:\n  te¦\nlet: {broken: [", "text", "opacity"),
  ])
  func offersWhatMayStandThere(text: String, offered: String, absent: String) throws {
    let labels = try Client().labels(in: head + text)
    #expect(labels.contains(offered))
    #expect(!labels.contains(absent))
  }

  @Test(arguments: ["body: {text: a} # the ¦", "body:\n  text: Hello wor¦", "body: {circle: {diameter: 12¦}}"])
  func offersNothingInProseAndNumbers(text: String) throws {
    #expect(try Client().labels(in: head + text) == [])
  }

  @Test func addsAColonOnlyWhereNoneFollows() throws {
    let client = try Client()
    for (text, inserted) in [("bo¦", "body: "), ("bo¦: {text: a}", "body")] {
      let edit = try client.ask("completion", in: head + text).items.first { $0["label"].string == "body" }?["textEdit"]
      #expect(edit?["newText"].string == inserted)
      #expect(edit?["range"].place == [5, 0, 2])
    }
  }

  @Test(arguments: [
    ("body: {vst¦ack: []}", "| `spacing` |"), ("body: {bad¦ge: {}}", "A pill."),
    ("body: {text: \"${cla¦mp(1, 2, 3)}\"}", "clamp(x, low, high)"), ("body: {text: \"${ti¦tle}\"}", "param, a string"),
    ("body: {text: a, modifiers: [{font: {wei¦ght: bold}}]}", "`semibold`"),
  ])
  func hoverShowsTheReference(text: String, part: String) throws {
    #expect(try Client().ask("hover", in: head + text)["contents"]["value"].string?.contains(part) == true)
  }

  @Test(arguments: [
    ("body: {bad¦ge: {}}", [4, 2, 7]), ("body: {badge: {lab¦el: a}}", [4, 33, 38]),
    ("body: {text: \"😀 ${ti¦tle}\"}", [1, 9, 14]),
    ("body: {text: a}\ntimeline: [{at: 1s, set: {sho¦wn: false}}]", [2, 8, 13]),
    ("body: {text: \"${¦n}😀\", let: {n: 1}}", [5, 29, 30]),
    ("body: {text: \"${rows.count-¦n}\", let: {n: 1}}", [5, 38, 39]),
  ])
  func findsDefinitions(text: String, place: [Int?]) throws {
    #expect(try Client().ask("definition", in: head + text)["range"].place == place)
  }

  @Test func answersAtEveryStageOfTyping() throws {
    let body = """
      timeline: [{at: 0.5s, set: {shown: false}, animation: {spring: {bounce: 0.2}}}]
      body:
        vstack:
          - badge: {label: "It's ${title}"}
          - {text: 'é😀', if: shown, modifiers: [{offset: {x: "sin(time) * rows[0].rain"}}]}
      """
    let client = try Client()
    let answered = try (0...body.count).count { try !client.labels(in: head + body.prefix($0) + "¦").isEmpty }
    #expect(answered > body.count / 2)
  }
}
