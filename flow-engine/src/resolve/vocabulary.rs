//! The curated tables: labels that mean the same, verbs, and what icons are called.

/// Each row is one meaning, with spaces and punctuation dropped. Opposites and near neighbours share no row.
pub(crate) const SYNONYMS: &[&[&str]] = &[
    &["login", "signin", "logon"],
    &["logout", "signout", "logoff"],
    &["signup", "register", "createaccount", "createanaccount"],
    &["email", "emailaddress"],
    &["phone", "phonenumber", "telephone", "telephonenumber"],
    &["zip", "zipcode", "postcode", "postalcode"],
    &["username", "user", "userid", "loginname"],
    &["firstname", "givenname", "forename"],
    &["lastname", "surname", "familyname"],
    &["confirmpassword", "passwordconfirmation", "repeatpassword", "retypepassword", "passwordagain"],
    &["quantity", "qty"],
    &["dateofbirth", "birthdate", "birthday", "dob"],
    &["cart", "basket", "shoppingcart", "shoppingbasket"],
    &["home", "homepage"],
    &["previous", "prev", "previouspage", "gotopreviouspage"],
    &["next", "nextpage", "gotonextpage"],
    &["ok", "okay"],
    &["pager", "pagination", "paginator"],
    &["sender", "from", "sentby", "sentfrom"],
    &["recipient", "to", "sentto"],
    &["owner", "ownedby"],
    &["assignee", "assignedto"],
    &["author", "by", "writtenby", "createdby", "postedby"],
    &["reporter", "reportedby"],
    &["body", "content"],
    &["licence", "license"],
    &["organisation", "organization"],
    &["colour", "color"],
    &["favourite", "favorite"],
];

/// A label that starts with one of these says what a control does, so no part of it stands for the whole.
pub(crate) const VERBS: &[&str] = &[
    "accept",
    "activate",
    "add",
    "allow",
    "apply",
    "approve",
    "archive",
    "block",
    "book",
    "buy",
    "cancel",
    "change",
    "check",
    "choose",
    "clear",
    "close",
    "confirm",
    "continue",
    "copy",
    "create",
    "deactivate",
    "decline",
    "delete",
    "deny",
    "disable",
    "discard",
    "download",
    "duplicate",
    "edit",
    "enable",
    "export",
    "follow",
    "go",
    "hide",
    "import",
    "install",
    "invite",
    "join",
    "leave",
    "lock",
    "log",
    "make",
    "mark",
    "move",
    "open",
    "pay",
    "print",
    "publish",
    "reject",
    "remove",
    "rename",
    "reopen",
    "reset",
    "restore",
    "revoke",
    "run",
    "save",
    "select",
    "send",
    "set",
    "share",
    "show",
    "sign",
    "start",
    "stop",
    "submit",
    "subscribe",
    "sync",
    "turn",
    "undo",
    "unlock",
    "unsubscribe",
    "update",
    "upload",
    "view",
];

pub(super) fn starts_with_a_verb(words: &str) -> bool {
    words.split(' ').next().is_some_and(|word| VERBS.contains(&word.to_lowercase().as_str()))
}

/// A label with one of these names another thing than the label without it.
pub(crate) const CONTRASTS: &[&str] =
    &["again", "confirm", "confirmation", "first", "last", "middle", "no", "not", "old", "repeat", "retype", "verify"];

/// Words that only say that something is an icon.
pub(super) const ICON_FILLERS: &[&str] = &[
    "icon",
    "sign",
    "symbol",
    "button",
    "shaped",
    "pointing",
    "facing",
    "circled",
    "circle",
    "little",
    "tiny",
    "single",
    "round",
    "square",
    "vertical",
    "horizontal",
];

/// One picture: the words for it, the glyphs that draw it, and what it is commonly for.
pub(super) struct Icon {
    pub picture: &'static [&'static str],
    pub glyphs: &'static str,
    pub purposes: &'static [&'static str],
}

const fn icon(picture: &'static [&'static str], glyphs: &'static str, purposes: &'static [&'static str]) -> Icon {
    Icon { picture, glyphs, purposes }
}

/// Words are stems, with the spaces of a phrase dropped.
pub(super) const ICONS: &[Icon] = &[
    icon(
        &["x", "cross", "time", "xmark", "xsign", "close"],
        "×✕✖✗✘❌⨯╳",
        &["close", "dismiss", "clear", "remove", "delete"],
    ),
    icon(&["plus"], "+＋➕⊕", &["add", "new", "create", "increase", "increment"]),
    icon(&["minus", "dash"], "-−–➖", &["decrease", "decrement", "subtract", "remove"]),
    icon(&["trash", "bin", "trashcan", "garbage", "dustbin", "wastebasket"], "🗑", &["delete", "remove"]),
    icon(&["pencil", "pen"], "✎✏🖉🖊", &["edit", "rename", "modify"]),
    icon(&["gear", "cog", "cogwheel"], "⚙", &["setting", "preference", "configure", "option"]),
    icon(&["magnifier", "magnifyingglass", "magnify", "loupe"], "🔍🔎⌕", &["search", "find"]),
    icon(&["padlock", "lock", "locked", "unlock", "unlocked"], "🔒🔓", &[]),
    icon(&["hamburger", "hamburgermenu", "burger", "bar", "threeline"], "☰≡", &["menu"]),
    icon(
        &["ellipsis", "dot", "threedot", "threedotmenu", "kebab", "kebabmenu", "meatball", "morevert", "morehoriz"],
        "⋮⋯…",
        &["more", "moreoption", "moreaction", "overflow"],
    ),
    icon(&["check", "tick", "checkmark"], "✓✔✅☑", &["done", "ok", "confirm", "submit"]),
    icon(&["star"], "★☆⭐", &["favourite", "favorite"]),
    icon(&["heart"], "♥♡❤", &["like", "favourite", "favorite", "wishlist"]),
    icon(&["bell"], "🔔", &["notification"]),
    icon(&["cart", "basket", "trolley", "shoppingcart", "bag"], "🛒", &[]),
    icon(&["house", "home"], "🏠⌂", &[]),
    icon(&["person", "user", "avatar"], "👤", &["profile", "account"]),
    icon(&["envelope", "mail", "email"], "✉📧", &[]),
    icon(&["eye"], "👁", &["view", "preview", "visibility", "showpassword"]),
    icon(&["funnel", "filter"], "", &[]),
    icon(&["floppy", "disk", "floppydisk"], "💾", &["save"]),
    icon(&["printer", "print"], "🖨", &[]),
    icon(&["paperclip", "clip"], "📎", &["attach", "attachment"]),
    icon(&["calendar"], "📅📆", &["date"]),
    icon(&["question", "questionmark"], "?❓", &["help"]),
    icon(&["info", "information", "i"], "ℹⓘ", &[]),
    icon(&["refresh", "reload", "sync", "circulararrow", "arrowclockwise", "arrowrotate"], "↻⟳🔄", &[]),
    icon(&["moon"], "🌙☾", &["dark"]),
    icon(&["sun"], "☀☼", &["light"]),
    icon(&["play"], "▶►", &["run", "execute", "start", "resume"]),
    icon(&["stop"], "⏹■", &[]),
    icon(&["book"], "📖📘", &["documentation", "doc"]),
    icon(&["keyboard"], "⌨⌘", &["shortcut", "shortkey", "hotkey"]),
    icon(&["pause"], "⏸", &[]),
    icon(&["monitor", "desktop", "screen", "display", "computer"], "🖥", &[]),
    icon(&["phone", "mobile", "smartphone", "telephone"], "📱☎📞", &["call"]),
    icon(&["download", "downloadarrow"], "⬇⤓", &[]),
    icon(&["upload", "uploadarrow"], "⬆⤒", &[]),
    icon(&["copy", "clone", "clipboard"], "📋⧉", &["duplicate"]),
    icon(&["link", "chain"], "🔗", &[]),
    icon(&["paperplane", "plane", "send", "sendarrow"], "➤", &["submit"]),
    icon(&["globe", "world", "earth"], "🌐🌍", &["language"]),
    icon(&["clock", "watch", "schedule"], "🕐⏰", &["history"]),
    icon(&["wrench", "spanner"], "🔧", &["tool"]),
    icon(&["speechbubble", "bubble", "chat", "comment"], "💬", &[]),
    icon(&["column", "threeverticalbar", "threebar", "viewcolumn"], "", &[]),
    icon(&["logout", "signout", "exit", "door"], "🚪", &[]),
    icon(&["fullscreen", "maximize", "maximise"], "⛶", &["expand"]),
    icon(&["doublearrow", "doublechevron", "chevrondouble", "angledouble"], "»«≫≪", &[]),
    icon(
        &["leftarrow", "arrowleft", "chevronleft", "leftchevron", "angleleft", "caretleft", "arrowback", "backarrow"],
        "←‹<❮◀",
        &["back", "previous", "prev"],
    ),
    icon(
        &[
            "rightarrow",
            "arrowright",
            "chevronright",
            "rightchevron",
            "angleright",
            "caretright",
            "arrowforward",
            "forwardarrow",
        ],
        "→›>❯",
        &["next", "forward"],
    ),
    icon(&["uparrow", "arrowup", "chevronup", "upchevron", "angleup", "caretup"], "↑▲▴⬆", &["increase", "increment"]),
    icon(
        &[
            "downarrow",
            "arrowdown",
            "chevrondown",
            "downchevron",
            "angledown",
            "caretdown",
            "expandmore",
            "arrowdropdown",
        ],
        "↓▼▾⌄⬇",
        &["decrease", "decrement"],
    ),
    icon(&["arrow", "chevron", "caret", "triangle", "twisty"], "←→↑↓‹›❮❯▲▼▶◀▸▾▴⌄»«", &[]),
];

const KIND_WORDS: &str = "\
    account action activity address agent album alert answer app application appointment area arrow article artist \
    asset assignment attachment author award bill blog board book booking bookmark branch brand bucket budget build \
    calendar campaign candidate case category certificate channel chapter chat city class client cluster code \
    collection comment commit company component connection contact container contract conversation country coupon \
    course currency customer dashboard database dataset day deal delivery department deployment device directory \
    discussion dish doctor document domain driver email employee endpoint entry environment episode event exam \
    exercise expense experiment facet feature feed file film filter flight flow folder forum game genre goal group \
    guide host hotel incident ingredient instance integration invoice issue job kind language lesson level library \
    licence license line listing loan location log machine mail meeting member method metric milestone model module \
    month movie namespace network newsletter node note notebook offer order organisation organization owner package \
    partner patient payment permission person pet pipeline place plan player playlist plugin policy poll post \
    process product profile program project property provider query question queue quiz quote receipt recipe record \
    region release reminder report repository request reservation resource role room route rule schedule schema \
    script season seat server service session setting sheet shipment shop site size skill slot song space sprint \
    station status step store story student study subject subscription supplier survey task teacher team template \
    tenant term theme thread ticket token tool topic track transaction trip type unit user value vehicle vendor \
    venue version video volume warehouse webhook week widget worker workflow workspace year zone";

/// Whether a stem only says what a label is the name of. Dropping one never makes it the name of something else.
pub(crate) fn is_kind_word(stem: &str) -> bool {
    KIND_WORDS.split(' ').any(|kind| kind == stem)
}

/// Words for the things in any list.
pub(super) const ANY_KIND: &[&str] = &[
    "item", "result", "entry", "record", "row", "match", "hit", "search", "data", "bullet", "bulleted", "numbered",
    "point", "line", "list", "table",
];

/// What a row or an entry may have in it.
pub(super) const PARTS: &[&str] = &[
    "badge", "button", "cell", "checkbox", "column", "dropdown", "error", "field", "header", "heading", "icon",
    "input", "label", "link", "slider", "switch", "tab", "toggle",
];

/// What a record has, so that `the author of Emma` is not the record that holds "Emma".
pub(super) const ATTRIBUTES: &[&str] = &[
    "assignee",
    "author",
    "branch",
    "category",
    "city",
    "country",
    "customer",
    "department",
    "format",
    "group",
    "language",
    "licence",
    "license",
    "milestone",
    "owner",
    "priority",
    "project",
    "publisher",
    "role",
    "status",
    "supplier",
    "tag",
    "team",
    "type",
    "user",
    "vendor",
    "version",
];

/// Words that make a text a complaint, where neither markup nor colour does.
pub(super) const COMPLAINTS: &[&str] = &[
    "already",
    "bad",
    "cannot",
    "denied",
    "enter",
    "error",
    "expired",
    "fail",
    "failed",
    "forbidden",
    "incorrect",
    "invalid",
    "missing",
    "must",
    "no",
    "not",
    "please",
    "required",
    "sorry",
    "t",
    "too",
    "unable",
    "unauthorized",
    "unknown",
    "wrong",
];
