import FlipbookLayout
import FlipbookScene

struct FontModifier: InPlaceBehavior {
  var declaration: Declaration {
    Declaration(
      .modifier, "font",
      "The font of the text and symbols inside. Without a style or a size, it adjusts the fonts inside.",
      example: "font: {style: title, weight: bold, design: rounded}", parameters: FontChoice.parameters,
      traits: [.actsOnText, .isInherited])
  }

  func inherit(_ arguments: Arguments, into inherited: inout Inherited) {
    inherited[TextSettings.key].font.apply(arguments)
  }
}
