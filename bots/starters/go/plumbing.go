// Talks to the referee: a JSON object a line, on standard input and output. You need not change this.

package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
)

const gamesAtOnce = 256

// play answers each question with choose(question). Many games take turns, so keep nothing between calls.
func play(choose func(*Question) Move) {
	output := bufio.NewWriter(os.Stdout)
	// From here on fmt.Println goes to the bot's log, where it cannot be taken for an answer.
	os.Stdout = os.Stderr
	encoder := json.NewEncoder(output)
	input := bufio.NewScanner(os.Stdin)
	input.Buffer(nil, 1<<20)
	for input.Scan() {
		switch kind, question := readMessage(input.Bytes()); kind {
		case "hello":
			must(encoder.Encode(map[string]any{"type": "ready", "games": gamesAtOnce}))
			must(output.Flush())
		case "turn", "target":
			must(encoder.Encode(map[string]any{"id": question.ID, "move": choose(question)}))
			if question.More == 0 {
				must(output.Flush())
			}
		}
	}
	must(input.Err())
}

// readMessage returns a line's type, and the line as a question if it is one.
func readMessage(line []byte) (string, *Question) {
	var question Question
	err := json.Unmarshal(line, &question)
	if err == nil {
		return question.Type, &question
	}
	// Another type of message may use a question's field names for other things.
	var message struct{ Type string }
	must(json.Unmarshal(line, &message))
	if message.Type == "turn" || message.Type == "target" {
		must(err)
	}
	return message.Type, nil
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
