# A teaser for the Low Water Festival, as a living linocut. The festival and its harbour trust are invented.
# This file holds the words, the camera, the tide and the cast. Tide.metal carves and prints them.
canvas: {width: 1920, height: 1080, fps: 30, duration: 30s, background: "#0B1F33"}
params:
  foam: "#F7F4EC"
  # Where each boat lies, and how the flood carries and swings it.
  boats:
    - {at: [-760, 2440], heading: 0.35, drift: [10, 390], swing: 0.8}
    - {at: [-260, 2640], heading: -0.3, drift: [-70, 240], swing: 0.6}
    - {at: [270, 2560], heading: 2.8, drift: [40, 320], swing: 0.6}
    - {at: [750, 2400], heading: 3.5, drift: [0, 425], swing: -1.4}
  # The tune: an oystercatcher's place, its line of the stave, and when it lands.
  notes:
    - {x: -400, line: 0, lands: 12.4}
    - {x: -330, line: 2, lands: 12.8}
    - {x: -150, line: 1, lands: 13.2}
    - {x: 10, line: 2, lands: 13.6}
    - {x: 190, line: 3, lands: 13.9}
    - {x: 400, line: 3, lands: 14.2}
    - {x: 370, line: 0, lands: 14.6}
  phrases:
    - {words: Twelve bands., at: 16.6, until: 18.2, y: 455}
    - {words: Six hours., at: 18.5, until: 19.8, y: 455}
    - {words: No floor., at: 20.6, until: 22, y: -410}

# The camera (north, height, tilt), the water's edge (tide), and the progress of each transformation.
state: {north: 0, height: 1500, tilt: 0, tide: -800, spell: 0, stave: 0, afloat: 0, marble: 0, title: 0}
timeline:
  # 1. The moon breaks up into words.
  - {at: 1.1s, set: {spell: 1}, animation: {linear: 2.3s}}
  # 2. Three surges out, with a wash back between them.
  - {at: 4.8s, set: {tide: -170}, animation: {easeInOut: 1.1s}}
  - {at: 5.8s, set: {tide: -290}, animation: {easeInOut: 0.5s}}
  - {at: 6.2s, set: {tide: 120}, animation: {easeInOut: 0.9s}}
  - {at: 7s, set: {tide: 0}, animation: {easeInOut: 0.5s}}
  - {at: 7.4s, set: {tide: 450}, animation: {easeInOut: 1s}}
  - {at: 9.3s, set: {tide: 4200}, animation: {easeInOut: 3.6s}}
  # 3. Down to the shore, where the ripples straighten.
  - {at: 9.9s, set: {north: -230, height: 430, tilt: 70}, animation: {easeInOut: 2.5s}}
  - {at: 11.3s, set: {stave: 1}, animation: {easeInOut: 1.2s}}
  # 4. After the birds, to the boats.
  - {at: 15.1s, set: {north: 800, height: 130, tilt: 98}, animation: {easeInOut: 1.7s}}
  - {at: 19.3s, set: {north: 930, tilt: 89}, animation: {easeInOut: 1.9s}}
  # 5. Overhead again for the flood.
  - {at: 21.7s, set: {north: 2500, height: 1500, tilt: 0}, animation: {easeInOut: 2s}}
  - {at: 21.2s, set: {tide: 2950}, animation: {easeInOut: 1.9s}}
  - {at: 22.6s, set: {tide: 1550}, animation: {easeInOut: 2.9s}}
  - {at: 23.7s, set: {marble: 1}, animation: {easeInOut: 1.5s}}
  - {at: 23.9s, set: {afloat: 1}, animation: {easeInOut: 3s}}
  # 6. The swirls unwind into the title.
  - {at: 24.7s, set: {title: 1}, animation: {linear: 1.4s}}
  - {at: 25.1s, set: {marble: 0}, animation: {easeInOut: 1.8s}}

components:
  # A full sheet of type, for the shader to ink.
  plate:
    params: {content: {type: view}, size: 200}
    body:
      slot: content
      modifiers:
        - font: {design: serif, size: size, weight: bold}
        - multilineTextAlignment: center
        - frame: {width: 1920, height: 1080}

body:
  - pipeline:
      shader: Tide.metal
      args:
        s: {t: time, north: north, height: height, tilt: tilt * 1deg, tide: tide, spell: spell, stave: stave, afloat: afloat, marble: marble, title: title}
        boats: boats
        notes: notes
        side: 1
        fiddle:
          view:
            path:
              viewBox: [0, 0, 112, 42]
              fillRule: evenOdd
              data: >-
                M2 21 C2 -4 27 -2 30 6 C30 13 42 13 42 8 C50 0 64 6 64 18.5 L94 19 V14 H96 V19 H100 V14 H102 V18 C113 13 113 29 102 24
                V28 H100 V23 H96 V28 H94 V23 L64 23.5 C64 36 50 42 42 34 C42 29 30 29 30 36 C27 44 2 46 2 21 Z
                M19 10 C28 8 28 15 40 14 V18 C28 19 28 12 19 14 Z M19 32 C28 34 28 27 40 28 V24 C28 23 28 30 19 28 Z
            modifiers: [{frame: {width: 224, height: 84}}]
      passes:
        # What the pools reflect.
        - &hulls {vertex: hull, fragment: planks, primitive: triangleStrip, vertices: 4, instances: 432, depth: less, args: {side: -1}}
        - &rigging {vertex: rigging, fragment: inked, primitive: triangleStrip, vertices: 4, instances: 48, args: {side: -1}}
        - {name: mirror, vertex: bird, fragment: plumage, primitive: triangleStrip, vertices: 4, instances: 33, blend: premultiplied, args: {side: -1}}
        # Sea, sand and sky.
        - vertex: sheet
          fragment: estuary
          primitive: triangleStrip
          vertices: 4
          args:
            mirror: {pass: mirror}
            opening: {view: {plate: {size: 230, content: {text: Once a year, modifiers: [{blur: 4}]}}}}
            pressed: {view: {plate: {size: 190, content: {text: "the sea lends\nus a stage."}}}}
            title:
              view:
                plate:
                  size: 235
                  content:
                    # Red is inked amber, and green is the moon.
                    hstack: {spacing: 12, children: [{text: L}, {circle: "#0f0", modifiers: [{frame: {width: 196}}, {offset: {y: -16}}]}, {text: W WATER}]}
                    modifiers: [{foregroundStyle: "#f00"}, {offset: {y: -10}}]
        # What stands on them.
        - {<<: *hulls, args: {}}
        - {<<: *rigging, args: {}}
        - {vertex: bird, fragment: plumage, primitive: triangleStrip, vertices: 4, instances: 1600, blend: premultiplied}
    modifiers: [{layerEffect: {shader: Tide.metal, args: {slip: 2.5}}}]
  - forEach:
      in: phrases
      view:
        text: ${item.words}
        show: {at: item.at, until: item.until, animation: {easeInOut: 0.3s}}
        modifiers:
          - font: {design: serif, size: 84, weight: bold}
          - foregroundStyle: foam
          - transition: wipe
          - offset: {y: item.y}
  - vstack:
      spacing: 22
      children:
        - text: Saltmere Sands · 12 September · From 6pm
        - {text: Free entry. Bring boots., modifiers: [{font: {weight: bold}}]}
    show: {at: 26.3s, animation: {easeOut: 0.6s}}
    modifiers: [{font: {size: 54, weight: medium}}, {foregroundStyle: foam}, {transition: wipe}, {offset: {y: 230}}]
