# Binary search, explained. Every change waits for its words, so a new recording retimes the film. The voice is synthetic.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, fps: 60, background: "#0e1117", colorScheme: dark, loudness: -16,
  duration: "mediaDuration('Media/search.opus') + 1.5s"}
audio: Media/search.opus
params:
  speech: {file: Media/search.json}
  names: [Ada, Bo, Cy, Di, Eli, Fay, Gus, Hal, Ivy, Jo, Kai, Lu, Max, Ned, Oz]
  versions:
    - |
      def find(names, wanted):
          for i in range(len(names)):
              if names[i] == wanted: return i
    - |
      def find(names, wanted):
          low, high = 0, len(names)
          while low < high:
              i = (low + high) // 2
              if names[i] == wanted: return i
              if names[i] < wanted: low = i + 1
              else: high = i
  formulas:
    - '\frac{n}{2^k}'
    - '\frac{n}{2^k} = 1'
    - 'n = 2^k'
    - 'k = \log_2 n'
    - 'k = \log_2 1{,}000{,}000 \approx \color{orange}20'
state: {typed: 0, step: 0, look: 0, low: 0, high: 15, target: "", formula: 0}
timeline:
  - {at: "spoken(speech, 'you could')", set: {typed: 1}, animation: {linear: 1.2s}}
  - forEach: {in: "range(1, 5)", at: "spoken(speech, 'check them') + item * 0.45s", set: {look: item}, animation: snappy}
  - {at: "spoken(speech, 'sorted')", set: {step: 1}, animation: {easeInOut: 1s}}
  - {at: "spoken(speech, 'middle')", set: {look: 7}, animation: smooth}
  - {at: "spoken(speech, 'throw away')", set: {low: 8}, animation: smooth}
  - {after: 0.7s, set: {look: 11}, animation: smooth}
  - {after: 0.5s, set: {high: 11}, animation: smooth}
  - {after: 0.5s, set: {look: 9}, animation: smooth}
  - {at: "spoken(speech, 'compare') - 0.4s", set: {target: compare}, animation: {easeInOut: 0.9s}}
  - {at: "spoken(speech, 'drop a half') - 0.2s", set: {target: drop}, animation: {easeInOut: 0.8s}}
  - {at: "spoken(speech, 'round again')", set: {target: ""}, animation: {easeInOut: 1.2s}}
  - {at: "spoken(speech, 'only one')", set: {formula: 1}, animation: {easeInOut: 0.8s}}
  - {at: "spoken(speech, 'power across')", set: {formula: 2}, animation: {easeInOut: 0.9s}}
  - {at: "spoken(speech, 'logarithm')", set: {formula: 3}, animation: {easeInOut: 0.9s}}
  - {at: "spoken(speech, 'million names')", set: {formula: 4}, animation: {easeInOut: 0.9s}}
let:
  loopStart: spoken(speech, 'that makes')
  countStart: spoken(speech, 'how many')
components:
  heading:
    params: {words: {type: string}}
    body: {text: "${words}", modifiers: [{font: {size: 40, weight: bold}}, {tracking: -0.8}, {contentTransition: tokens}]}
  note:
    params: {words: {type: string}, name: {type: string}}
    body: {text: "${words}", modifiers: [{font: {size: 24}}, {foregroundStyle: orange}, {tag: "${name}"}]}
body:
  sequence:
    transition: {push: trailing}
    slides:
      - duration: loopStart
        view:
          - vstack:
              spacing: 28
              children:
                - heading: "${'Find Jo, one by one' if step == 0 else 'Find Jo, half by half'}"
                  modifiers: [{textRenderer: {by: word}}]
                - hstack:
                    spacing: 6
                    children:
                      forEach:
                        in: names
                        view:
                          text: ${item}
                          show: {at: 0.5s + index * 0.05s, animation: bouncy, keepSpace: true}
                          modifiers:
                            - font: {size: 19, weight: medium}
                            - frame: {width: 52, height: 52}
                            - background: {content: "#26304a", in: {roundedRectangle: 10}}
                            - tag: ${item}
                            - opacity: 1 if index >= low and index < high else 0.2
                            - transition: scale
                - code: {text: "${versions[step]}", language: python, window: true, title: find.py, progress: typed}
                  show: {at: "spoken(speech, 'you could') - 0.4s", animation: smooth}
                  modifiers: [{font: {size: 22}}]
          - highlight: {around: "${names[look]}", padding: 3}
            show: {at: "spoken(speech, 'check them')"}

      - duration: countStart - loopStart
        view:
          vstack:
            spacing: 56
            children:
              - heading: The same three moves
                modifiers: [{opacity: 1 if target == '' else 0}]
              - diagram:
                  direction: right
                  nodes:
                    - {id: middle, label: Middle}
                    - {id: compare, label: Compare, tint: indigo}
                    - {id: drop, label: Drop a half, tint: orange}
                    - {id: found, label: Found, tint: green, show: {at: "spoken(speech, 'until you') - loopStart"}}
                  edges: [[middle, compare], [compare, drop], {from: drop, to: middle, label: again, dash: [4, 6]}, [compare, found, equal]]
                modifiers: [{font: {size: 28}}]
          modifiers: [{camera: {focus: "${target}", padding: 0 if target == '' else 200}}]

      - duration: duration - countStart
        view:
          - vstack:
              spacing: 40
              children:
                - heading: "${'How many rounds?' if formula < 4 else 'Just twenty rounds'}"
                - math: {formula: "${formulas[formula]}", progress: (time - 0.8s) / 1.5s, tags: {n: n, k: k}}
                  modifiers: [{font: {size: 64}}, {frame: {height: 170}}]
                - hstack: {spacing: 300, children: [{note: {words: list size, name: size}}, {note: {words: rounds, name: rounds}}]}
                  show: {at: "spoken(speech, 'every round') - countStart", until: "spoken(speech, 'logarithm') - countStart", keepSpace: true}
          - arrow: {from: size, to: n, bend: 0.25, style: orange}
          - arrow: {from: rounds, to: k, bend: 0.2, style: orange}
