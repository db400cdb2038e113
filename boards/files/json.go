package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ExplainJSON rewords the errors of package json, which speak of Go's types.
func ExplainJSON(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%q can't hold a JSON %.30s", strings.ToLower(mismatch.Field), mismatch.Value)
	} else if ok {
		return fmt.Errorf("a JSON %.30s stands where an object belongs", mismatch.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("damaged JSON: %w", syntax)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short")
	}
	return err
}
