//! Words with a meaning in the tree, and their synonyms, in the notation of [`pattern`](mod@super::pattern).
//!
//! In each table, the first wording of a meaning is the one that is printed.

use super::Table;
use crate::{Bound, Colour, Direction, Edge, Key, Look, Metric, Noun, RelationKind, State, Style};

/// Nouns in the singular.
pub(crate) static NOUNS: Table<Noun> = Table::new(&[
    ("button|btn|push button|icon button|cta", Noun::Button),
    ("link|hyperlink|anchor", Noun::Link),
    (
        "field|input|textbox|textarea|textfield|inputfield|text-box|text (box|field|area|input [field|box])|\
         input (field|box|area)|(form|entry|edit) field",
        Noun::Field,
    ),
    ("box|bar", Noun::Box),
    ("editor|(text|rich-text|rich text|code|wysiwyg) editor", Noun::Editor),
    ("checkbox|check-box|tickbox|(check|tick) box", Noun::Checkbox),
    ("radio button|radio|radiobutton|radio-button|radio option", Noun::Radio),
    ("switch|toggle|toggle switch", Noun::Switch),
    (
        "dropdown|select|combobox|picker|selector|drop-down|selectbox|combo|multiselect|multi-select|(combo|select) box|\
         select (list|menu|field)|(dropdown|drop-down|drop down) [list|box|field]",
        Noun::Dropdown,
    ),
    ("option|choice|suggestion", Noun::Option),
    ("slider|range (slider|input)|seek bar|seekbar", Noun::Slider),
    ("tab", Noun::Tab),
    ("menu|submenu|(dropdown|drop-down|context|popup) menu", Noun::Menu),
    ("menu item|menuitem|menu (entry|option)", Noun::MenuItem),
    ("heading|headline|subheading|h1|h2|h3|page heading", Noun::Heading),
    ("title", Noun::Title),
    ("image|picture|photo|img|thumbnail", Noun::Image),
    ("icon|symbol|glyph", Noun::Icon),
    ("list|listbox|list box", Noun::List),
    ("item|entry|result|list (item|entry)", Noun::Item),
    ("table|grid|data (table|grid)", Noun::Table),
    ("row", Noun::Row),
    ("column", Noun::Column),
    ("column header|column (heading|title)", Noun::ColumnHeader),
    ("cell", Noun::Cell),
    ("card|tile", Noun::Card),
    ("article", Noun::Article),
    ("section|area|panel|pane|region|group|container|fieldset|block|widget|accordion", Noun::Section),
    (
        "dialog|modal|drawer|popup|pop-up|overlay|confirmation|dialogue|popover|lightbox|alertbox|confirmbox|\
         prompt|notice|window|pop up|(bottom|action) sheet|(dialog|modal|popup|pop-up) (box|window|dialog)|\
         (confirmation|confirm) (dialog|modal|popup|box)",
        Noun::Dialog,
    ),
    ("banner", Noun::Banner),
    (
        "alert|toast|notification|snackbar|snack bar|\
         (toast|alert|flash|notification|snackbar) (message|notification)|alert (box|dialog)",
        Noun::Alert,
    ),
    ("error|error (message|text|msg)|validation (message|error [message])", Noun::Error),
    ("text|message|word|string|phrase|paragraph|msg|empty state [message|text]", Noun::Text),
    ("label|badge|tag|chip|pill", Noun::Label),
    ("tooltip|tool tip|tool-tip|tip", Noun::Tooltip),
    ("form", Noun::Form),
    ("header|topbar|(top|app|header|title) bar|(page|site) header", Noun::Header),
    ("footer|(page|site) footer", Noun::Footer),
    ("sidebar|side-bar|side (bar|panel|nav|navigation)|[side|navigation|nav] rail", Noun::Sidebar),
    ("navigation|nav|navbar|menubar|(navigation|nav) (bar|menu)|(menu|tab) bar", Noun::Navigation),
    ("toolbar|(tool|action|button|icon) (bar|strip)|row of (buttons|icons)", Noun::Toolbar),
    ("breadcrumbs|breadcrumb|(breadcrumb|breadcrumbs) (trail|path|bar|links|navigation)", Noun::Breadcrumbs),
    ("frame|iframe", Noun::Frame),
    (
        "spinner|loader|throbber|progressbar|(loading|progress|activity|busy) (indicator|spinner|bar|icon|\
         animation|wheel)",
        Noun::Spinner,
    ),
    ("number|count|counter", Noun::Number),
    ("keyboard|(on-screen|soft|virtual|onscreen) keyboard", Noun::Keyboard),
    ("page|screen|view", Noun::Page),
    ("element|control|component", Noun::Element),
]);

pub(crate) static COLOURS: Table<Colour> = Table::new(&[
    ("red", Colour::Red),
    ("orange", Colour::Orange),
    ("yellow", Colour::Yellow),
    ("green", Colour::Green),
    ("cyan|teal|turquoise", Colour::Cyan),
    ("blue", Colour::Blue),
    ("purple|violet|magenta", Colour::Purple),
    ("pink", Colour::Pink),
    ("brown", Colour::Brown),
    ("black", Colour::Black),
    ("grey|gray", Colour::Grey),
    ("white", Colour::White),
]);

/// A state, and whether the word says that it holds.
pub(crate) static STATES: Table<(State, bool)> = Table::new(&[
    ("enabled|clickable|selectable|tappable|interactable", (State::Enabled, true)),
    ("disabled|(greyed|grayed) [out]|greyed-out|grayed-out|unclickable|non-clickable", (State::Enabled, false)),
    ("checked|ticked|[turned|switched|toggled] on|(checked|ticked) off", (State::Checked, true)),
    ("unchecked|unticked|[turned|switched|toggled] off", (State::Checked, false)),
    ("selected|active|current|pressed|chosen", (State::Selected, true)),
    ("unselected|deselected", (State::Selected, false)),
    ("open|opened|expanded|unfolded", (State::Open, true)),
    ("closed|collapsed|folded", (State::Open, false)),
    ("focused|focussed|in focus", (State::Focused, true)),
    ("unfocused|blurred", (State::Focused, false)),
    ("empty|blank|cleared", (State::Empty, true)),
    ("non-empty|nonempty|filled [in]|populated", (State::Empty, false)),
    ("required|mandatory|obligatory|compulsory", (State::Required, true)),
    ("optional", (State::Required, false)),
    ("editable|writable", (State::Editable, true)),
    ("read-only|readonly|read only|uneditable", (State::Editable, false)),
    ("invalid", (State::Invalid, true)),
    ("valid", (State::Invalid, false)),
]);

pub(crate) static STYLES: Table<Style> = Table::new(&[
    ("bold|bolded|boldface", Style::Bold),
    ("italic|italics|italicized|italicised", Style::Italic),
    ("underlined|underline", Style::Underlined),
    (
        "crossed out|crossed-out|strikethrough|strike-through|line-through|\
         (crossed|struck|striked|strike) (off|out|through)",
        Style::Struck,
    ),
    ("dim|dimmed|faint", Style::Dim),
    ("inverted|inverse [video]|reversed|reverse video", Style::Inverse),
]);

/// Looks other than colours, states and places.
pub(crate) static LOOKS: Table<Look> =
    Table::new(&[("big|large|huge", Look::Big), ("small|little|tiny", Look::Small), ("main|primary", Look::Main)]);

pub(crate) static EDGES: Table<Edge> = Table::new(&[
    ("top|upper|topmost|top-most|uppermost", Edge::Top),
    ("bottom|lower|bottommost|bottom-most|foot", Edge::Bottom),
    ("left|left-hand|leftmost|left-most", Edge::Left),
    ("right|right-hand|rightmost|right-most", Edge::Right),
    ("middle|center|centre", Edge::Middle),
]);

pub(crate) static RELATIONS: Table<RelationKind> = Table::new(&[
    ("in|within|on|from|inside [of]", RelationKind::In),
    ("not in|[,] [but|and] not (in|inside|within|on)|outside [of]", RelationKind::NotIn),
    ("of|for|belonging to|corresponding to|associated with", RelationKind::Of),
    (
        "with|, with|containing|having|showing|mentioning|\
         (that|which) (has|have|contains|contain|shows|includes|mentions)|<saying>",
        RelationKind::With,
    ),
    (
        "next to|[right|just|directly] (next to|beside|near|alongside|adjacent to|close to|in front of|opposite|across from)",
        RelationKind::NextTo,
    ),
    ("under|[right|just|directly] (under|below|beneath|underneath)", RelationKind::Under),
    ("above|[right|just|directly] above|over", RelationKind::Above),
    ("to the left of|[to|on] [the] left of", RelationKind::LeftOf),
    ("to the right of|[to|on] [the] right of", RelationKind::RightOf),
    ("after|following", RelationKind::After),
    ("before|preceding|ahead of", RelationKind::Before),
]);

/// Words that tie a record to a value, and the labels under which a screen may show that value.
pub(crate) static TIES: Table<&[&str]> = Table::new(&[
    ("(sent|addressed|mailed|emailed) to", &["To", "recipient"]),
    ("(sent|received) (by|from)", &["From", "sender"]),
    ("owned by|(belongs|belong) to", &["owner", "owned by"]),
    ("assigned to", &["assignee", "assigned to", "owner", "owned by"]),
    ("(reported|filed|raised|opened) by", &["reporter", "reported by", "author"]),
    ("[written|authored|posted|published|created|added|made] by", &["author", "created by", "by"]),
    ("(placed|ordered|bought) by", &["customer", "placed by"]),
    ("priced [at]|costing|costs|cost", &["price", "cost"]),
    ("dated|(placed|created|made|sent|issued|posted) on", &["date", "when"]),
    ("due [on]", &["due", "due date"]),
    ("(licensed|released) under", &["license", "licence"]),
    ("of type", &["type"]),
]);

pub(crate) static BOUNDS: Table<Bound> = Table::new(&[
    ("exactly|precisely|only|just|all|a total of", Bound::Exactly),
    ("at least|(no|not) (less|fewer) than|[a] minimum [of]|(greater|more) than or equal to|>=|≥", Bound::AtLeast),
    ("at most|(no|not) more than|up to|[a] maximum [of]|(less|fewer) than or equal to|<=|≤", Bound::AtMost),
    ("more than|(greater|higher|larger|bigger) than|over|above|>", Bound::MoreThan),
    ("less than|(fewer|lower|smaller) than|under|below|<", Bound::LessThan),
]);

pub(crate) static METRICS: Table<Metric> = Table::new(&[
    ("first contentful paint|fcp", Metric::Fcp),
    ("largest contentful paint|lcp", Metric::Lcp),
    ("cumulative layout shift|layout shift|cls", Metric::Cls),
    ("interaction to next paint|inp", Metric::Inp),
    ("time to first byte|ttfb", Metric::Ttfb),
    ("number of long tasks|long task count", Metric::LongTasks),
    ("page weight|page size|(weight|size) of the page", Metric::Weight),
]);

pub(crate) static DIRECTIONS: Table<Direction> = Table::new(&[
    ("up|upward|upwards|top|start|beginning", Direction::Up),
    ("down|downward|downwards|bottom|end", Direction::Down),
    ("left|leftward|leftwards", Direction::Left),
    ("right|rightward|rightwards", Direction::Right),
]);

/// Phrases for the variables that the engine provides.
pub(crate) static PROVIDED: Table<&str> = Table::new(&[
    ("((the|my|a fresh|a new) test|a (fresh|new|unique)) (email|e-mail) [address]", "identity.email"),
    ("(the|my) test (phone|sms) [number]", "identity.phone"),
    ("<code> (from|in) <mail>", "email.code"),
    ("the [_ [_]] link (from|in) <mail>", "email.link"),
    ("<code> (from|in) the (sms|text message)", "sms.code"),
    ("the (authenticator|totp|2fa) code", "otp.code"),
    ("<random> (email|e-mail) [address]", "random.email"),
    ("<random> phone [number]", "random.phone"),
    ("<random> [full] name", "random.name"),
    ("<random> first name", "random.first_name"),
    ("<random> last name", "random.last_name"),
    ("<random> (username|user name)", "random.username"),
    ("<random> password", "random.password"),
    ("<random> number", "random.number"),
    ("<random> word", "random.word"),
    ("<random> (text|string|sentence)", "random.text"),
    ("<random> uuid", "random.uuid"),
]);

/// Keys with names, in English and as tmux has them.
pub(crate) const KEYS: &[(&str, Key)] = &[
    ("Enter|return|cr|kpenter|↵|⏎", Key::Enter),
    ("Tab", Key::Tab),
    ("Escape|esc", Key::Escape),
    ("Backspace|bspace|bksp", Key::Backspace),
    ("Delete|del|dc", Key::Delete),
    ("Insert|ins|ic", Key::Insert),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp|pgup|ppage", Key::PageUp),
    ("PageDown|pgdn|pgdown|npage", Key::PageDown),
    ("ArrowUp|up|uparrow|↑", Key::Up),
    ("ArrowDown|down|downarrow|↓", Key::Down),
    ("ArrowLeft|left|leftarrow|←", Key::Left),
    ("ArrowRight|right|rightarrow|→", Key::Right),
    ("Space|spacebar", Key::Char(' ')),
    ("Plus", Key::Char('+')),
    ("Minus|dash|hyphen", Key::Char('-')),
    ("Comma", Key::Char(',')),
    ("Period|dot|fullstop", Key::Char('.')),
    ("Colon", Key::Char(':')),
    ("Semicolon", Key::Char(';')),
    ("Slash", Key::Char('/')),
    ("Backslash", Key::Char('\\')),
    ("Quote", Key::Char('"')),
    ("Apostrophe", Key::Char('\'')),
    ("Backtick", Key::Char('`')),
    ("QuestionMark", Key::Char('?')),
    ("ExclamationMark", Key::Char('!')),
];
