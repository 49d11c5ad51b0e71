/// The rules about what the text of a scene shows.
package let fileRules: [any Rule] = fileRulesByTopic.flatMap(\.rules)

/// The topics are the manual's sections.
package let fileRulesByTopic: [(topic: String, rules: [any Rule])] = [
  (
    "YAML",
    [
      YAMLSyntax(), BadEncoding(), UnquotedColor(), UnquotedHole(), SplitAtComma(), SwallowedComment(), LiteralEscape(),
      DuplicateKey(), BadKey(), YAMLTag(), UnknownAlias(), BadMerge(), SecondDocument(),
    ]
  ),
  (
    "Structure",
    [
      NewerFormat(), UnknownElement(), UnknownKey(), MisplacedModifier(), MissingKey(), EmptyValue(), ConflictingKeys(),
      UnmatchedStates(), DuplicateItem(), DuplicateId(), DuplicateTag(), PassedLimit(), CutLayer(),
    ]
  ),
  (
    "Values",
    [
      ExpressionSyntax(), WrongType(), OutOfRange(), NotFinite(), WrongStage(), CircularDuration(), UnknownFunction(),
      WrongArguments(), UnknownField(), BadIndex(), EmptyList(), BadFormat(), BadPath(), WrongCount(), MissingHole(),
      ForeignHole(), IfOnTime(), EndlessSpring(), MissingUnit(), RadiansAsDegrees(),
    ]
  ),
  (
    "Names",
    [
      UnknownName(), ReservedName(), DuplicateDefinition(), CircularImport(), CircularDefinition(), CircularName(),
      UnusedDefinition(), UnusedParam(), UnusedState(), UnusedLet(), UnusedImport(), UnsetState(), ShadowedName(),
      ShadowedDefinition(), UnknownRule(),
    ]
  ),
  (
    "Modifiers",
    [
      OverriddenModifier(), TextlessModifier(), ClippedShadow(), UnroundedBackground(), UnresizableImage(),
    ]
  ),
  (
    "Assets",
    [
      UnreadableFile(), UnreadableImage(), UnreadableMedia(), UnreadableFont(), MissingFont(), MissingGlyph(),
      UnknownSymbol(), UnreadableData(), UnseenCaption(),
    ]
  ),
  (
    "Shaders",
    [
      ShaderSyntax(), ShaderName(), ShaderType(), ShaderInclude(), ShaderLink(), ShaderKind(), ShaderAmbiguous(),
      ShaderArguments(), ShaderRecursion(), ShaderUnsupported(), ShaderLimit(),
    ]
  ),
  ("Other faults", OtherFault.all),
]
