//! The classes of words that a [`pattern`](mod@super::pattern) names as `<class>`.

use std::sync::{LazyLock, OnceLock};

use super::Pattern;
use super::vocabulary::{NOUNS, STATES};

const CLASSES: &[(&str, &str)] = &[
    // Verbs of commands.
    ("click", "click|tap|touch|left-click|left click|single-click|single click|single tap|clic"),
    ("press", "press|hit|push"),
    (
        "type",
        "type|enter|input|write|put|key|re-enter|reenter|retype|re-type|(start|begin) typing|insert|provide|\
         supply|specify",
    ),
    ("fill", "fill|populate|complete|fill-in"),
    ("set", "set|change|update|edit|adjust|modify|increase|decrease|raise|reduce|correct"),
    ("select", "select|choose|pick"),
    ("go", "go|navigate|browse|head [over]|proceed|return|surf|jump"),
    ("run", "run|execute|start|launch|spawn|exec"),
    ("save", "save|store|remember|capture|record|note|keep|extract|memorize|memorise|grab|get|read|copy|take"),
    (
        "log-in",
        "(log|sign) back in|log in|log into|sign into|login|log-in|log on|logon|sign in|signin|sign-in|authenticate",
    ),
    (
        "verify",
        "verify|check|confirm|ensure|assert|expect|validate|make sure|make certain|be sure|observe|notice|\
         double-check|see (that|if|whether)|test (that|if|whether)|note that|\
         (expected [result]|expectation|result) :",
    ),
    // Verbs that never start a label or a subject.
    (
        "plain-verb",
        "<click>|<press>|type|enter|fill|choose|pick|hover|wait|go|navigate|visit|scroll|swipe|drag|pinch|\
         double-click|right-click|long-press|tick|untick|uncheck|put|write|verify|ensure|assert|expect|make sure",
    ),
    (
        "command-verb",
        "<plain-verb>|<type>|<fill>|<set>|<select>|<go>|<run>|<save>|<log-in>|<verify>|open|close|dismiss|\
                      clear|empty|erase|submit|search|upload|attach|toggle|turn|switch|enable|disable|expand|collapse|\
                      refresh|reload|find|locate|accept|cancel|paste|replace|append|drop|move|rotate|flip|grant|deny|\
                      allow|hide|pause|sleep|resize|focus|hold|send|double|right|long|deselect|unselect|follow|use|\
                      restart|relaunch|slide|pull|zoom|mouse|log|sign|sort|view|bump",
    ),
    // Verbs that name an aim rather than an input.
    (
        "goal-verb",
        "add|create|delete|remove|make|buy|purchase|order|pay|book|register|sort|filter|mark|assign|play|\
                   watch|view|see|show|reveal|display|test|compare|explore|finish|continue|apply|approve|reject|\
                   publish|share|download|export|import|rename|reset|invite|subscribe|post|reply|review|tell|try|do|\
                   fold|unfold|give|leave|exit|quit|stop|reach|access|generate|trigger|bring|discard|archive|undo|load|activate|\
                   perform|repeat|look|inspect|count|checkout|logout|join|change|commit|interrupt|print|begin",
    ),
    ("verb", "<command-verb>|<goal-verb>"),
    // The verb of a clause that claims nothing.
    ("order", "!(<verify>|wait) <command-verb>"),
    // What a click may be for.
    (
        "aim",
        "<goal-verb>|save|submit|close|dismiss|confirm|cancel|clear|open|expand|collapse|answer|accept|<go> back|\
         switch to|pause|resume|refresh|hide|mute|unmute|lock|unlock|maximise|maximize|minimise|minimize|duplicate|\
         copy|edit|start|restart|star|unstar|pin|unpin|flag|like|upvote|vote|send|run|execute|retry|restore|reopen|decline|bookmark|\
         favourite|favorite|preview|reverse|deselect|unselect|get rid of|(cross|tick|check) off|(log|sign) out|\
         take (out|off)|throw away",
    ),
    (
        "gerund",
        "clicking|tapping|pressing|hitting|selecting|choosing|picking|typing|entering|ticking|checking|unticking|\
         unchecking|dragging|hovering|double-clicking|right-clicking|toggling|opening|closing|expanding|collapsing|\
         searching|filtering|clearing|submitting|filling|setting|changing|switching|turning|scrolling|going",
    ),
    (
        "result-verb",
        "shows|show|displays|display|opens|open|closes|close|reveals|reveal|hides|hide|removes|remove|brings|bring|\
         takes|take|gives|give|returns|return|leaves|leave|lists|list|enables|enable|disables|disable|clears|clear|\
         changes|change|sets|set|updates|update|leads|lead|redirects|redirect|dismisses|dismiss",
    ),
    (
        "did",
        "entered|typed|added|created|chose|chosen|picked|selected|made|saved|uploaded|deleted|removed|wrote|gave|\
         edited|clicked|opened|changed|set|sent|posted",
    ),
    ("actor", "i|we|you|he|she|they|[the|a] (user|visitor|customer|tester)"),
    (
        "opener",
        "(please [to]|now|just|then|and|also|first|next|finally|lastly|afterwards|afterward|after (that|this)|simply|again|\
         kindly|let's|lets|let us|go ahead and|at (this|that) (point|stage)|from (there|here)|this time|once there|\
         so !(is|are|does|do|should)|optionally) [,]|(ok|okay|alright|great|good|well|there|here|second|third|last) ,",
    ),
    (
        "seam",
        "[,] whereas|, while ?(* (is|are) (still|not|no longer))|(,|;|.) [and|but] [then|after that [,]]|(and|&|but) [then|after that]|then|after that [,]",
    ),
    ("and", ", [and]|and|&|as well as"),
    // Words of checks.
    (
        "be",
        "is|are|was|were|am|be|been|being|isn't|aren't|wasn't|weren't|isnt|arent|gets|get|got|becomes|become|became|\
            remains|remain|stays|stay|turns|turn|'s",
    ),
    (
        "modal",
        "should|must|will|shall|would|can|does|do|did|shouldn't|mustn't|won't|can't|cannot|doesn't|don't|didn't|\
               shouldnt|doesnt|dont|cant|(needs|need|has|have|ought|expected|supposed|able|expect|expects) to",
    ),
    (
        "negative",
        "not|never|no longer|no more|isn't|aren't|wasn't|weren't|isnt|arent|shouldn't|mustn't|won't|can't|\
                  cannot|doesn't|don't|didn't|hasn't|haven't|shouldnt|doesnt|dont|cant",
    ),
    (
        "adverb",
        "still|now|again|also|currently|already|eventually|then|both|all|yet|indeed|finally|clearly|successfully",
    ),
    // Helping verbs: with no negation, with or without one, and the same before a form of "be".
    (
        "so",
        "[<adverb>] [(should|must|will) [<adverb>] have|should|must|will|shall|would|does|do|did|has|have|[needs|has|ought|expected] to] [<adverb>]",
    ),
    ("do", "<so>|[<adverb>] [<modal>|to|has|have] [<adverb>] <negative> [<adverb>]"),
    ("is-so", "<so> !<negative> <be> [<adverb>]"),
    ("is", "<do> <be> [<adverb>] [<negative> [<adverb>]]"),
    (
        "clause-word",
        "is|are|was|were|am|be|been|isn't|aren't|wasn't|weren't|should|must|will|shall|does|did|shouldn't|mustn't|\
         won't|doesn't|don't|didn't|cannot|can't|has|have|hasn't|haven't|contains|includes|shows|displays|says|reads|\
         equals|appears|not|never|longer|then|but|if|when|unless|until|because|which",
    ),
    (
        "function-word",
        "the|a|an|this|that|these|those|it|its|there|all|no|none|only|each|every|both|neither|nothing|some|any|i|we|\
         you|he|she|they|my|your|our|user|in|on|at|under|for|after|one|two|three|four|five|six|exactly|just",
    ),
    ("colour", "red|orange|yellow|green|blue|purple|pink|black|grey|gray|white"),
    (
        "finite",
        "is|are|was|were|isn't|aren't|wasn't|weren't|isnt|arent|should|must|will|shall|does|shouldn't|mustn't|won't|\
         doesn't|don't|didn't|doesnt|cannot|can't|has|have|hasn't|haven't|contains|includes|shows|displays|says|\
         reads|equals|matches|appears|disappears|exists|becomes|remains|stays|warns|(starts|begins|ends) with",
    ),
    (
        "visible",
        "visible|shown|displayed|present|showing|showed|there|rendered|seen|displaying|on display|presented|\
                 printed|revealed|back|appearing|found",
    ),
    (
        "changes",
        "change|changes|changed|update|updates|updated|go|goes|went|gone|move|moves|moved|switch|switches|switched|\
         flip|flips|flipped|jump|jumps|jumped|increase|increases|increased|decrease|decreases|decreased|rise|rises|\
         risen|rose|climb|climbs|climbed|grow|grows|grown|drop|drops|dropped|fall|falls|fallen|fell|shrink|shrinks|\
         shrunk|reduced|double|doubles|doubled|halve|halves|halved|default|defaults|revert|reverts|reverted|reset|\
         resets|restored|return|returns|returned|recalculate|recalculates|recalculated|corrected|renamed|tick|ticks",
    ),
    ("hidden", "hidden|gone|invisible|absent|missing|removed|dismissed|disappeared|nowhere [to be (seen|found)]"),
    (
        "screen",
        "[the|this] [current|whole|entire|visible] (page|screen|webpage|web page|window|ui|interface|\
                app|application|site|website|terminal|browser)|[the] ~ system",
    ),
    (
        "on-screen",
        "[anywhere|somewhere] (on|in|at|from) ~ [the|this] [current] ~ (page|screen|webpage|web page|ui|\
                   interface|app|site|terminal)|on-screen|onscreen|anywhere|somewhere",
    ),
    (
        "filler",
        "~ (in it|again|now|still|anymore|any more|any longer|yet|too|as well|instead|at all|by default|\
                to (the|a) (user|visitor|guest)|to me|successfully|here|this time)",
    ),
    ("following", "[all [of]|each of] (the following|these|the below|those|this|the next|below)"),
    ("in-order", "in [this|that|the|the following] [exact] order|[from] (top to bottom|left to right)|in sequence"),
    // Words of targets and values.
    ("the", "the|a|an|this|that"),
    (
        "named",
        "<called>|\
         with [the|a] ~ (name|title|label|caption|placeholder|aria-label|alt [text]|tooltip)",
    ),
    ("called", "[that is|which is] (called|named|titled|entitled|labelled|labeled|captioned|headed)"),
    (
        "record",
        "account|article|attachment|book|category|comment|contact|customer|document|email|event|file|folder|invoice|\
         issue|job|mail|member|message|node|note|order|package|person|post|product|project|record|report|task|ticket|\
         todo|user|employee|client|supplier|vendor|booking|reservation|transaction|payment|recipe|story|bug|\
         lead|deal|student|course|device|rule|campaign|subscriber|appointment|expense|repository|shipment|\
         database|queue|channel|workspace|collection|album|playlist|bucket|dataset|snippet|bookmark|revision|\
         review|reply|topic|thread|meeting|reminder|workout|vehicle|patient|guest|candidate|listing|subscription|\
         branch|commit|process|service|claim|study",
    ),
    (
        "attribute",
        "status|state|type|kind|priority|severity|resolution|owner|assignee|reporter|author|sender|recipient|name|\
         username|title|subject|summary|description|role|version|value|category|component|milestone|license|licence|\
         language|size|level|mode|method|host|city|country|email|address|code|id|key|keyword|tag|branch|format|unit|\
         total|subtotal|price|amount|balance|count|quantity|date|rating|score|selection|choice|answer|\
         age|command|host|step",
    ),
    (
        "judgement",
        "correct|incorrect|right|wrong|valid|invalid|ok|okay|fine|good|bad|accurate|successful|proper|clear|readable|\
         reasonable|sensible|appropriate|relevant|responsive|consistent|updated|unchanged|changed|different|same|set|\
         sorted|ordered|masked|highlighted|truncated|aligned|centered|centred|saved|kept|preserved|reset|unique|\
         today|tomorrow|yesterday|about|around|roughly|approximately|higher|lower|longer|shorter|positive|negative|\
         increased|decreased|formatted|calculated|loaded|working|inactive|available|unavailable|pretty|nice|ready|interesting|border|outline|shadow|\
         partially|partly|indeterminate|beautiful|ugly|neat|tidy|broken|fast|slow|complete|accessible|usable|legible|intact|secure|<vague>",
    ),
    ("shown", "<visible>|listed|left|remaining|suggested|returned"),
    (
        "saying",
        "saying|reading|stating|asking|explaining|announcing|confirming|telling (me|you|us)|\
    (that|which) (says|reads|states|asks)|with [the] (text|message|words|wording)",
    ),
    ("remark", "line|note|hint|caption|sentence"),
    ("where", "in|on|at|inside|within|under|underneath|beneath|below|above|next to|beside|near|to the (left|right) of"),
    // What may stand between a thing and its place.
    (
        "lying",
        "(that|which) (is|are)|\
         ~ [(that|which) (is|are)] (shown|displayed|listed|located|found|visible|sitting|positioned|given|appearing) ?<where>",
    ),
    ("text", "text|message|word|words|string|phrase|sentence|value|line|wording|msg"),
    (
        "vague",
        "any|some|both|every|each|all|another|other|random|valid|invalid|correct|incorrect|wrong|appropriate|proper|\
         suitable|realistic|unique|same|whatever|whichever|something|anything|everything|nothing|several|multiple|\
         many|few|various|different|special|relevant|expected|cheapest|best|previously|these|those|them|either",
    ),
    (
        "subordinate",
        "when|whenever|if|unless|until|till|while|because|which|who|whose|whether|then|otherwise|else|but|\
                     than|equal to|so that|such as|except|without|not|never|or|nor|that|once|twice|# times|using|most|(starting|beginning|ending) (with|in)",
    ),
    (
        "phrasal",
        "(sign|log|check|opt|zoom|built|plug|drop|fill|signed|logged|walk|clock|dine|trade) in|\
                 (turn|log|sign|add|carry|switch|try|hold|read|go) on|(out|instead) of|table of contents|date of birth|terms of (service|use)|(start|hand|game|take) over",
    ),
    (
        "fixed-name",
        "(first|last|middle|second) (name|names)|last (login|seen|updated|modified|week|month|year|#)|\
                    (left|right) arrow|first class|second factor|main menu|top up|top-up",
    ),
    ("url", "url [path]|uri|address bar|url bar|web address|location path|page address|path|route|browser address"),
    ("tab", "[browser] (tab|window)"),
    ("app", "[the|my|our] (app|application)"),
    ("device", "[the] (device|phone|screen|tablet|emulator|simulator|browser)"),
    (
        "prompt",
        "[the|a|an|this] [browser|browser's|native|js|javascript|system] \
         [confirmation|confirm|permission|permissions|alert|prompt] \
         (alert|confirmation|prompt|confirm|alertbox|confirmbox) [dialog|box|popup|pop-up|window]|\
         [the] (browser|browser's|native|js|javascript|system|permission|permissions) (dialog|popup|pop-up|request)",
    ),
    ("console", "[the] [browser|browser's|js|javascript|developer] console [log|logs|output]"),
    ("method", "get|post|put|patch|delete|head|options"),
    ("request", "request|requests|call|calls"),
    ("sent", "made|sent|fired|called|requested|issued|hit"),
    ("member", "field|property|key|attribute|path|parameter|param"),
    (
        "holds",
        "has|have|had|contains|contain|contained|includes|include|included|carries|lists|returns|returned|sent|sends|is <sent> with",
    ),
    (
        "clock",
        "[the] [browser|browser's|system|page's] ~ clock|[the] (browser|browser's|system) (date and time|time|date)|\
         the current (date and time|time|date)|today's date",
    ),
    ("path-step", ">|->|→|»|›|=>|>>"),
    (
        "field-word",
        "field|box|input|email|e-mail|password|username|name|address|phone|number|code|title|description|message|\
         comment|city|postcode|zip|amount|quantity|price|date|age|subject|pin|otp",
    ),
    ("random", "[a|any|some] random|any"),
    ("code", "[the] [verification|confirmation|one-time|login|security|sign-in] (code|otp|passcode)"),
    ("mail", "the [latest|last|received|verification|confirmation] (email|e-mail|mail)"),
];

pub(super) fn class(name: &str) -> &'static Pattern {
    static COMPILED: [OnceLock<Pattern>; CLASSES.len()] = [const { OnceLock::new() }; CLASSES.len()];
    static NOUN: LazyLock<Pattern> = LazyLock::new(|| Pattern::any_of(NOUNS.notations()));
    static STATE: LazyLock<Pattern> = LazyLock::new(|| Pattern::any_of(STATES.notations()));
    match name {
        "noun" => return &NOUN,
        "state" => return &STATE,
        _ => {}
    }
    let index = CLASSES.iter().position(|class| class.0 == name);
    let index = index.unwrap_or_else(|| unreachable!("a pattern names <{name}>, which the vocabulary lacks"));
    COMPILED[index].get_or_init(|| Pattern::new(CLASSES[index].1))
}
