// The page's one script starts with the modules of ../felt/, so what they export is global here.
type Attributes = import("../felt/elements.js").Attributes;
type Child = import("../felt/elements.js").Child;
type CardFace = import("../felt/cards.js").CardFace;
type SeatLook = import("../felt/felt.js").SeatLook;
declare const html: typeof import("../felt/elements.js").html;
declare const svg: typeof import("../felt/elements.js").svg;
declare const drawCard: typeof import("../felt/cards.js").drawCard;
declare const Felt: typeof import("../felt/felt.js").Felt;
