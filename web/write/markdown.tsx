// Pages of the manual, drawn from their tokens. A link is only its text, since its page is not here.
import { type MarkedToken, type Token, lexer } from "marked";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";

function draw(tokens: Token[] = []): ComponentChildren {
  return (tokens as MarkedToken[]).map((token) => {
    switch (token.type) {
      case "heading":
        return h(`h${Math.min(token.depth + 1, 6)}`, null, draw(token.tokens));
      case "paragraph":
        return <p>{draw(token.tokens)}</p>;
      case "code":
        return <pre tabindex={0}>{token.text}</pre>;
      case "codespan":
        return <code>{token.text}</code>;
      case "strong":
      case "em":
        return h(token.type, null, draw(token.tokens));
      case "list":
        return h(
          token.ordered ? "ol" : "ul",
          null,
          token.items.map((item) => <li>{draw(item.tokens)}</li>),
        );
      case "table":
        return (
          <div class="wide-table" tabindex={0}>
            <table>
              <tr>{token.header.map((cell) => h(cell.text ? "th" : "td", null, draw(cell.tokens)))}</tr>
              {token.rows.map((row) => (
                <tr>
                  {row.map((cell) => (
                    <td>{draw(cell.tokens)}</td>
                  ))}
                </tr>
              ))}
            </table>
          </div>
        );
      default:
        return "tokens" in token && token.tokens ? draw(token.tokens) : "text" in token ? token.text : null;
    }
  });
}

export function Markdown({ text }: { text: string }): ComponentChildren {
  return useMemo(() => <div class="prose">{draw(lexer(text))}</div>, [text]);
}
