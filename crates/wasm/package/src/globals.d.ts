import type { MoveDetail, PongHauKi } from "./element.js";

declare global {
  interface HTMLElementTagNameMap {
    "pong-hau-ki": PongHauKi;
  }
  interface GlobalEventHandlersEventMap {
    move: CustomEvent<MoveDetail>;
  }
}
