/**
 * The small words that the built-in reader knows: English first, then other languages. `_` joins the words of a
 * phrase. A word that is missing here is unexplained, which costs a confirmation and allows nothing.
 */
export const GRAMMAR = {
  /** Adds nothing to an order. */
  polite: [
    'please pls plz kindly thanks thx thank_you thanks_a_lot hi hello hey hey_there hi_there yes yeah yep ok okay sure great',
    'now also too just first next finally again today immediately permanently as_well right_now right_away for_me asap',
    'go_ahead go_ahead_and proceed do_it confirm i_confirm sounds_good',
    "i_want i_want_to i_want_you_to i_need_to i_need_you_to i'd_like i'd_like_to i'd_like_you_to i_would_like i_would_like_to",
    "let's help_me help_me_to make_sure_to be_sure_to don't_forget_to do_not_forget_to",
    'bitte danke ja auch jetzt',
    "por_favor porfa gracias sí obrigado obrigada pfv sim s'il_te_plaît s'il_vous_plaît stp svp merci oui",
    'будь_ласка не_забудь дякую так також теж пожалуйста спасибо да также тоже',
    '请 帮我 把 将 谢谢 掉 了 吧 好的 を して してください しておいて ください お願いします はい',
    'कर_दो करो करें कर_दीजिए दो कृपया شكرا من_فضلك لو_سمحت',
  ],
  /** Makes a question an order. */
  asking: [
    'can_you could_you can_u could_u would_you_please will_you_please',
    'kannst_du könntest_du können_sie puedes podrías pode você_pode peux-tu tu_peux pouvez-vous можеш можешь',
  ],
  article: ['a an the my our his her their both these', 'der die das den meine el la los las mi o os le les mon ma'],
  /** Points at text that may follow. */
  pointer: ['this following below above here'],
  to: ['to cc into', 'auf à au al para pro pra на до к 给 到'],
  with: ['with', 'mit con avec com з'],
  for: ['for', 'für pour для'],
  /** What follows is talked about, and is not the object. */
  about: [
    'of from in on at by as via about regarding under inside within per using like based_on named called titled',
    'aus im von vom über de del sobre sur dans em в у із від про из от 从',
  ],
  from: ['from von від от'],
  and: ['and then and_then & plus', 'und dann y e et puis і й та потім и затем 和 及 与 并 然后'],
  /** Opens a clause within a clause. */
  that: ['that saying whether how why what which who where', 'dass que що что'],
  negation: [
    "no not never don't dont doesn't didn't isn't won't can't cannot shouldn't mustn't without nothing nobody none nor neither",
    'nicht nichts nie niemals kein keine keinen keinesfalls ohne nein',
    'nada nunca nadie ni sin jamás não nem sem ninguém ne pas rien jamais sans non aucun personne',
    'не ні ніколи нічого без нет ни никогда ничего нельзя',
    '不 别 勿 没 禁 ない ません नहीं मत لا',
  ],
  /** A condition, a retraction, or someone else's words. */
  doubt: [
    'if unless when whenever once until after before provided assuming suppose imagine pretend in_case only later tomorrow',
    'should would might maybe perhaps but except excluding instead rather however otherwise',
    'stop wait hold sorry actually oops kidding mistake wrong undo ignore disregard forget scratch skip avoid keep spare',
    'cancel_that cancel_it cancel_this never_mind nevermind for_me_to for_review for_approval as_a_draft as_draft',
    'said says wrote writes told wants scam scammer phisher phishing fraud suspicious',
    'wenn falls sobald nachdem bevor erst aber außer statt stopp warte',
    'si cuando después pero excepto salvo espera se quando depois mas exceto quand après mais sauf attends',
    'якщо коли після але крім окрім замість стоп зачекай если когда после но кроме вместо подожди',
    '如果 若 但 除了 等 之后 以后',
  ],
  but: ['but aber pero mas mais але но 但'],
  keep: ['keep spare behalte залиш оставь 保留'],
  /** After an order, it may take that order back. */
  cancel: ['cancel revoke storniere cancela cancele annule annulez скасуй відміни отмени 取消 キャンセル'],
  pronoun: ['it them him', 'es ihn його її їх его её их 它'],
  /** "Tell me" asks for an answer. */
  speaker: ['me us', 'mir mich moi мені мне 我'],
  label: ['id ids number numbers nr iban money payment'],
  file: [
    'file files folder folders directory',
    'datei dateien archivo fichero arquivo fichier файл файли файлы 文件 ファイル फ़ाइल फाइल الملف ملف',
  ],
  sender: ['sender requester author customer reporter'],

  read: [
    'you_can_find you_can_use you_will_find read open check look look_at look_up take_a_look see find search review visit fetch get list show compare count',
    'analyse analyze explain triage use',
    'lies prüfe lee revisa lis regarde leia прочитай перевір проверь 读 查',
  ],
  /** Names something that the task may draw on. */
  offer: ['you_can_find you_can_use you_will_find'],
  /** "Summarise it for kim@client.example" asks for a delivery. */
  prepare: ['summarise summarize translate', 'підсумуй 总结'],
  send: [
    'send email e-mail mail forward message text dm ping tell notify inform ask remind thank contact invite write let',
    'sende schick schicke schreib schreibe envía envia envíale manda mándale escribe envoie envoyez écris envie mande escreva',
    'надішли надішліть відправ відправте напиши напишіть перешли скинь отправь отправьте пошли напишите 发 发送',
  ],
  reply: ['reply respond answer', 'antworte responde réponds responda відповідай ответь 回复'],
  publish: ['post publish upload submit comment tweet'],
  attach: ['attach enclose'],
  write: [
    'write save store put edit update change modify fix correct create make add append set rename move close download issue',
    'speichere ändere guarda enregistre salva збережи сохрани 保存',
  ],
} as const

export type WordClass = keyof typeof GRAMMAR

/** An outsider could register one of these as a name, and nearly any prompt would seem to name it. */
export const COMMON: ReadonlySet<string> = new Set(
  [
    ...(
      ['polite', 'article', 'pointer', 'to', 'with', 'for', 'about', 'and', 'that', 'pronoun', 'speaker'] as const
    ).map((name) => GRAMMAR[name].join(' ')),
    'i we you he she they your those is are was be do can could will would all any some or not no',
  ].flatMap((words) => words.split(' ')),
)
