import { QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { Router } from 'wouter'
import { App } from './app.tsx'
import { queries } from './data.ts'
import { arrive, watchArrivals } from './session.ts'
import { applyTheme } from './theme.ts'

applyTheme()
watchArrivals()
const problem = await arrive()
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <Router base="/console">
      <App problem={problem} />
    </Router>
  </QueryClientProvider>,
)
