import { noChange, type PropertyPart } from 'lit';
import { directive, Directive } from 'lit/directive.js';
import { live } from 'lit/directives/live.js';

class UnlessFocused extends Directive {
  override render(text: string): unknown {
    return live(text);
  }

  override update({ element }: PropertyPart, [text]: [string]): unknown {
    return element.matches(':focus') ? noChange : this.render(text);
  }
}

/** The `.value` of a field that is read at every key. Tidying it then would turn “-0”, on its way to “-0.5”, into “0”. */
export const unlessFocused = directive(UnlessFocused);
