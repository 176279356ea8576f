package browser

import (
	"context"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// driver is the little that a Page needs of any browser.
type driver interface {
	navigate(address string) error
	// evaluate gives an expression's value as text.
	evaluate(expression string) (string, error)
	click(x, y float64) error
	press(key rune) error
}

type chromium struct{ ctx context.Context }

func (c chromium) do(action chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	return chromedp.Do(ctx, action)
}

func (c chromium) navigate(address string) error { return c.do(chromedp.Navigate(address)) }
func (c chromium) click(x, y float64) error      { return c.do(chromedp.MouseClickXY(x, y)) }

func (c chromium) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string]("String("+expression+")"))
}

func (c chromium) press(key rune) error {
	events := kb.Encode(key)
	// With its text on the way down, as from a real keyboard, a page that takes a key keeps it out of a field.
	if len(events) == 3 {
		events[0].Text = events[1].Text
	}
	if _, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, *events[0]); err != nil {
		return err
	}
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, *events[len(events)-1])
	return err
}
