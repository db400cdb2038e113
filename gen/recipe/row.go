package recipe

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// The texts of a switch.
const on, off = "true", "false"

// Field makes the row for a field. Its value must print as parse reads it.
func Field[T, V any](o Option, field func(*T) *V, parse func(string) (V, error)) Row[T] {
	return FileField(o, field, func(text, _ string) (V, error) { return parse(text) })
}

// FileField is Field for an option whose text may be a path from a folder.
func FileField[T, V any](o Option, field func(*T) *V, parse func(text, dir string) (V, error)) Row[T] {
	return Row[T]{
		Option: o,
		text:   func(value *T) string { return textOf(reflect.ValueOf(field(value)).Elem()) },
		clear:  func(value *T) { *field(value) = *new(V) },
		set: func(into *T, text, dir string) (err error) {
			*field(into), err = parse(text, dir)
			return err
		},
	}
}

// PathField makes the row for a field that is read from a file.
func PathField[T, V any](o Option, field func(*T) *V, read func(path string) (V, error)) Row[T] {
	o.Kind = Path
	return FileField(o, field, func(text, dir string) (value V, err error) {
		if text == "" {
			return value, nil
		}
		return read(files.Beside(dir, text))
	})
}

// SwitchField makes the row for a field that is on or off.
func SwitchField[T any](o Option, field func(*T) *bool) Row[T] {
	o.Kind = Switch
	return Field(o, field, strconv.ParseBool)
}

// NumberField makes the row for a whole number within bounds.
func NumberField[T any](o Option, field func(*T) *int, least, most int) Row[T] {
	o.Kind = Number
	return Field(o, field, Between(least, most))
}

// ChoiceField makes the row for a text that is one of the option's choices.
func ChoiceField[T any](o Option, field func(*T) *string) Row[T] {
	return Field(o, field, OneOf(o.Choices...))
}

// TextRow makes a row that keeps its option in more than one field. The empty text must clear them.
func TextRow[T any](o Option, text func(T) string, set func(*T, string) error) Row[T] {
	return Row[T]{
		Option: o,
		text:   func(value *T) string { return text(*value) },
		set:    func(into *T, text, _ string) error { return set(into, text) },
		clear:  func(value *T) { _ = set(value, "") },
	}
}

func textOf(value reflect.Value) string {
	switch {
	case value.IsZero():
		return ""
	case value.Kind() == reflect.Slice:
		var items []string
		for _, item := range value.Seq2() {
			items = append(items, fmt.Sprint(item))
		}
		return strings.Join(items, ",")
	}
	return fmt.Sprint(reflect.Indirect(value))
}

// AnyText takes a text as it is.
func AnyText(text string) (string, error) { return text, nil }

// Between reads a whole number in base 10, so that 010 is ten.
func Between[T int | int64](least, most T) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil || n < int64(least) || n > int64(most) {
			return 0, fmt.Errorf("give a whole number from %d to %d, not %q", least, most, text)
		}
		return T(n), nil
	}
}

// OneOf reads one of some words, in any case.
func OneOf(choices ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		text = strings.ToLower(strings.TrimSpace(text))
		if !slices.Contains(choices, text) {
			return "", fmt.Errorf("give %s, not %q%s", spell.List(choices, "or"), text, spell.Suggest(text, choices))
		}
		return text, nil
	}
}

// ListOf reads items with commas between them, and drops repeats.
func ListOf[T comparable](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) (list []T, err error) {
		for part := range strings.SplitSeq(text, ",") {
			item, err := parse(part)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(list, item) {
				list = append(list, item)
			}
		}
		return list, nil
	}
}
