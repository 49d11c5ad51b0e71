# A trailer for one talk, in the night-school theme. This writes one for each row of a table, on each canvas:
#   flipbook render talk.yaml --data Media/talks.csv -o 'talks/{slug}-{canvas}.mp4'
flipbook: 1
import: Themes/night-school.yaml
params:
  title: How the Moon was made
  question: What hit the young Earth?
  topics: A world the size of Mars;A ring of molten rock;What the samples say
  day: {type: date, default: 2027-03-04}
body:
  - orbits
  - sequence:
      transition: {push: bottom}
      slides:
        - {duration: 4s, view: {page: {kicker: "${school} asks", content: {text: "${question}", modifiers: [display]}}}}
        - duration: 6.5s
          view:
            page:
              kicker: In one evening
              content:
                forEach:
                  in: split(topics, ';')
                  view:
                    text: ${item}
                    show: {at: 0.6s + index * 1.1s, animation: smooth, keepSpace: true}
                    modifiers: [{font: {size: 30 if tall else 42, weight: semibold, design: serif}}, {transition: rise}]
        - {duration: 5s, view: {page: {kicker: "${format(day, '%A %-d %B')}", content: {text: "${title}", modifiers: [display]}}}}
        - {duration: 4.5s, view: signOff}
