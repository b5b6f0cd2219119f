const KEY = 'cordon.theme'

/** Without a choice on record, the page follows the system. */
export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(KEY) ?? ''
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'
  const next = (localStorage.getItem(KEY) ?? system) === 'dark' ? 'light' : 'dark'
  if (next === system) localStorage.removeItem(KEY)
  else localStorage.setItem(KEY, next)
  applyTheme()
}
