name: "odd */ export const no = 1;\n/* name"
attributes:
  気分: { values: ['say "hi"', "it's a \\ `${x}`\n\u2028\u0085"] }
words:
  conditions:
    class: { summary: "Ends */ export const no: 1 = 2; /* here\n@ts-ignore", params: { ünd: { values: ['"', '*/'] } } }
kinds:
  стражник:
    brain:
      machine: { states: { '*/ the end': idle, '7': idle } }
