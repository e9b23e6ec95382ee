// The page's own words. The bot's come from its catalogues.

const WORDS = {
  en: {
    product: "Not Alone",
    about: "The real bot in a simulated Telegram. Send /new to open a game, and switch players to see each one's screen.",
    playAs: "Play as",
    invite: "Add a player",
    settings: "Playground settings",
    admin: "admin",
    members: (count) => `Group · ${count} members`,
    privateChat: "Private chat",
    emptyPrivate: "Play alone against the computer here.",
    start: "START",
    message: "Message",
    messageAs: (name) => `Message as ${name}`,
    commands: "Commands",
    send: "Send",
    latest: "Go to the latest message",
    onlyYou: "Only you can see this",
    photo: "Picture",
    joined: (name) => `${name} joined the group`,
    left: (name) => `${name} left the group`,
    unanswered: "The bot did not answer.",
    refused: "That did not work.",
    offline: "The playground has stopped. Start it again to play.",
    ok: "OK",
    done: "Done",
    thisPlayer: "This player",
    name: "Name",
    language: "App language",
    languageNote: "A group's first game takes its host's language. Change it later in the lobby.",
    restart: "Restart this player's app",
    restartNote: "The messages that only they can see vanish.",
    quirks: "How Telegram behaves",
    quirksNote: "Ephemeral messages are the ones that only one member sees. Telegram's documentation leaves these points open, so the bot must work either way.",
    rate_limit: "A group takes 20 messages and edits a minute",
    ephemeral_shares_rate: "Ephemeral messages count towards those 20",
    ephemeral_ignored: "Ephemeral messages come out public",
    ephemeral_invisible: "Ephemeral messages succeed but show nothing",
    ephemeral_edit_limit: "Ephemeral edits fail above 1,024 characters",
    ephemeral_ids_reused: "Ephemeral message ids are reused",
  },
  "zh-hant": {
    product: "寂靜迷航",
    about: "在模擬的 Telegram 裡試玩真正的機器人。輸入 /new 開局，切換玩家就能看到每個人的畫面。",
    playAs: "目前扮演",
    invite: "新增玩家",
    settings: "試玩設定",
    admin: "管理員",
    members: (count) => `群組 · ${count} 位成員`,
    privateChat: "私訊",
    emptyPrivate: "在這裡可以一個人跟電腦對戰。",
    start: "開始",
    message: "訊息",
    messageAs: (name) => `以 ${name} 的身分發言`,
    commands: "指令",
    send: "傳送",
    latest: "跳到最新訊息",
    onlyYou: "只有你看得到",
    photo: "圖片",
    joined: (name) => `${name} 加入了群組`,
    left: (name) => `${name} 離開了群組`,
    unanswered: "機器人沒有回應。",
    refused: "操作沒有成功。",
    offline: "試玩環境已停止，重新啟動後就能再玩。",
    ok: "確定",
    done: "完成",
    thisPlayer: "這位玩家",
    name: "名字",
    language: "App 語言",
    languageNote: "群組的第一局會使用房主的語言，之後可以在大廳更改。",
    restart: "重新啟動這位玩家的 App",
    restartNote: "只有他看得到的訊息會消失。",
    quirks: "Telegram 的行為",
    quirksNote: "臨時訊息是群組裡只有一個人看得到的訊息。以下幾點 Telegram 的文件沒有寫明，所以不論開或關，機器人都要能運作。",
    rate_limit: "每個群組每分鐘最多傳送或編輯 20 次",
    ephemeral_shares_rate: "臨時訊息也算在這 20 次裡",
    ephemeral_ignored: "臨時訊息變成公開訊息",
    ephemeral_invisible: "臨時訊息傳送成功，卻沒有顯示",
    ephemeral_edit_limit: "臨時訊息超過 1,024 字就無法編輯",
    ephemeral_ids_reused: "臨時訊息的編號會重複使用",
  },
};

export const browserLanguage = navigator.language.toLowerCase().startsWith("zh") ? "zh-hant" : "en";
export let language;
export let words;

export function speak(wanted) {
  if (wanted === language) return;
  language = document.documentElement.lang = wanted;
  words = WORDS[wanted];
  document.title = words.product;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  for (const node of document.querySelectorAll("[data-label]")) node.title = node.ariaLabel = words[node.dataset.label];
}
