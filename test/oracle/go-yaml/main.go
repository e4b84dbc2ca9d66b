// Reads a JSON list of YAML texts and prints, for each, what go-yaml v2 makes of it.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	"gopkg.in/yaml.v2"
)

type verdict struct {
	Error string      `json:"error,omitempty"`
	Value interface{} `json:"value"`
}

// Scalars become "type:text", so that JSON loses nothing.
func describe(value interface{}) interface{} {
	switch typed := value.(type) {
	case map[interface{}]interface{}:
		members := map[string]interface{}{}
		for key, member := range typed {
			members[fmt.Sprint(describe(key))] = describe(member)
		}
		return members
	case []interface{}:
		items := []interface{}{}
		for _, item := range typed {
			items = append(items, describe(item))
		}
		return items
	case nil:
		return "null:"
	case float64:
		text, _ := json.Marshal(typed)
		return "float:" + string(text)
	case int, int64, uint64:
		return fmt.Sprint("int:", typed)
	default:
		return fmt.Sprintf("%T:%v", typed, typed)
	}
}

func main() {
	var texts []string
	if err := json.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		log.Fatal(err)
	}
	verdicts := make([]verdict, len(texts))
	for i, text := range texts {
		var value interface{}
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			verdicts[i].Error = err.Error()
		} else {
			verdicts[i].Value = describe(value)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(verdicts); err != nil {
		log.Fatal(err)
	}
}
