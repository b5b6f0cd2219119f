import type { Operation } from '@cordon/protocol'
import { listApprovals } from '@cordon/protocol/operations/approvals'
import { listContainments } from '@cordon/protocol/operations/containments'
import { listIncidents } from '@cordon/protocol/operations/incidents'
import { searchPayload, traceLineage } from '@cordon/protocol/operations/lineage'
import { listMemories } from '@cordon/protocol/operations/memory'
import { getMetrics } from '@cordon/protocol/operations/metrics'
import { listPins } from '@cordon/protocol/operations/pins'
import { listRuns } from '@cordon/protocol/operations/runs'
import { search } from '@cordon/protocol/operations/search'
import {
  Activity,
  Brain,
  ChartColumn,
  Inbox,
  LogOut,
  type LucideIcon,
  Pin,
  Search,
  Siren,
  Snowflake,
  SunMoon,
  Waypoints,
} from 'lucide-react'
import { type ReactNode, use } from 'react'
import { Link, Redirect, Route, Switch, useLocation } from 'wouter'
import { CallerContext, useLive, useMay } from './data.ts'
import { GrantsPage } from './inbox/grants.tsx'
import { InboxPage, WaitingCount } from './inbox/inbox.tsx'
import { LineagePage } from './lineage/lineage.tsx'
import { OverviewPage } from './overview/overview.tsx'
import { ContainmentsPage } from './response/containments.tsx'
import { IncidentPage } from './response/incident.tsx'
import { IncidentsPage } from './response/incidents.tsx'
import { MemoryPage } from './review/memory.tsx'
import { PinsPage } from './review/pins.tsx'
import { RunPage } from './runs/run.tsx'
import { RunsPage } from './runs/runs.tsx'
import { PayloadSearchPage } from './search/payload-search.tsx'
import { SearchPage } from './search/search.tsx'
import { signOut } from './session.ts'
import { switchTheme } from './theme.ts'
import { Announcements, announce } from './ui/announce.tsx'
import { Page } from './ui/layout.tsx'
import { Boundary, Empty } from './ui/states.tsx'
import { sentence, Text } from './ui/text.tsx'

interface Section {
  path: string
  title: string
  icon: LucideIcon
  /** A role that may not do this does not see the section. */
  needs: Operation
  page(id: string | undefined): ReactNode
  badge?: ReactNode
}

const SECTIONS: Section[] = [
  {
    path: '/approvals',
    title: 'Approvals',
    icon: Inbox,
    needs: listApprovals,
    page: (id) => (id === 'grants' ? <GrantsPage /> : <InboxPage id={id} />),
    badge: <WaitingCount />,
  },
  { path: '/search', title: 'Search', icon: Search, needs: search, page: () => <SearchPage /> },
  { path: '/overview', title: 'Overview', icon: ChartColumn, needs: getMetrics, page: () => <OverviewPage /> },
  {
    path: '/incidents',
    title: 'Incidents',
    icon: Siren,
    needs: listIncidents,
    page: (id) => (id ? <IncidentPage key={id} id={id} /> : <IncidentsPage />),
  },
  {
    path: '/runs',
    title: 'Runs',
    icon: Activity,
    needs: listRuns,
    page: (id) => (id ? <RunPage key={id} run={id} /> : <RunsPage />),
  },
  { path: '/lineage', title: 'Lineage', icon: Waypoints, needs: traceLineage, page: () => <LineagePage /> },
  {
    path: '/containments',
    title: 'Containments',
    icon: Snowflake,
    needs: listContainments,
    page: () => <ContainmentsPage />,
  },
  { path: '/memory', title: 'Memory', icon: Brain, needs: listMemories, page: () => <MemoryPage /> },
  { path: '/pins', title: 'Tool pins', icon: Pin, needs: listPins, page: () => <PinsPage /> },
  { path: '/payloads', title: 'Payload search', icon: Search, needs: searchPayload, page: () => <PayloadSearchPage /> },
]

export function Shell(): ReactNode {
  const may = useMay()
  const isLive = useLive()
  const [location] = useLocation()
  const sections = SECTIONS.filter(({ needs }) => may(needs))
  return (
    <div className="shell">
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <header className="side">
        <Brand />
        <nav aria-label="Sections">
          {sections.map(({ path, title, icon: Icon, badge }) => (
            <Link key={path} href={path} aria-current={location.startsWith(path) ? 'page' : undefined}>
              <Icon /> {title} {badge}
            </Link>
          ))}
        </nav>
        <Account />
      </header>
      <main id="main" tabIndex={-1}>
        {!isLive && (
          <p className="notice warn" role="alert">
            Live updates have stopped, so this page may be out of date. Trying again…
          </p>
        )}
        <Switch>
          {sections.map(({ path, page }) => (
            <Route key={path} path={`${path}/:id?`}>
              {({ id }: { id?: string }) => <Boundary key={path}>{page(id && decode(id))}</Boundary>}
            </Route>
          ))}
          <Route path="/">
            <Redirect to={sections[0]?.path ?? ''} replace />
          </Route>
          <Page title="Not found">
            <Empty icon={Search} title="There is no such page">
              It does not exist, or your role cannot open it.
            </Empty>
          </Page>
        </Switch>
      </main>
      <Announcements />
    </div>
  )
}

/** The router leaves reserved characters escaped, and an id may hold these two. */
function decode(id: string): string {
  return id.replace(/%(3A|40)/gi, decodeURIComponent)
}

export function Brand(): ReactNode {
  return <div className="brand">Cordon</div>
}

function Account(): ReactNode {
  const { subject, role, tenant } = use(CallerContext)
  const leave = (): unknown => signOut().catch((error: Error) => announce(`Not signed out. ${sentence(error.message)}`))
  return (
    <div className="account">
      <div className="who">
        <strong>
          <Text>{subject}</Text>
        </strong>
        <span className="muted">
          {role} · {tenant}
        </span>
      </div>
      <button
        type="button"
        className="icon"
        aria-label="Switch between light and dark"
        title="Light or dark"
        onClick={switchTheme}
      >
        <SunMoon />
      </button>
      <button type="button" className="icon" aria-label="Sign out" title="Sign out" onClick={leave}>
        <LogOut />
      </button>
    </div>
  )
}
